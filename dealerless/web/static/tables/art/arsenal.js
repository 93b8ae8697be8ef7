// The pictures of First-Person Shooter, by card.

const VEST = "M20 9l6 3q6 5 12 0l6-3 13 8-4 12-6-2v21l-15 9-15-9V27l-6 2-4-12Z";
const SIGHTS = "M32 4v14M32 46v14M4 32h14M46 32h14";

export const GAMEPAD =
  "-iron M32 20q0-9 8-9t9-7; steel M16 20h32q9 0 12 20 1 11-7 10-4-1-10-9H21q-6 8-10 9-8 1-7-10 3-20 12-20Z; coal M16 25h4v4h4v4h-4v4h-4v-4h-4v-4h4Z; red O49 28 2.6; blue O43 33 2.6; -ink M29 30h6";

export const SKULL =
  "bone M32 7q21 0 21 22 0 9-8 13v11H19V42q-8-4-8-13 0-22 21-22Z; .ink* O23 30 6; .ink M32 36l4 7h-8Z; -ink M26 47v6M32 47v6M38 47v6";

/** @type {Record<string, string>} */
export const ARSENAL = {
  default:
    "coal M15 29h13l-4 21H10Z; -steel M28 31v7h8l2-7; steel M11 19h43v12H11Z; iron R54 21 4 7; coal R48 16 4 3; -iron M16 22v6M20 22v6M24 22v6; -orange M31 25h16",
  Shotgun:
    "@-18; wood M1 31l17-3 6 7-7 1-14 9Z; steel R28 25 35 4; iron R28 29 33 4; -steel M23 35v5h7v-5; coal M17 25h15v10H17Z; wood R37 31 16 6; -bark M41 32v4M45 32v4M49 32v4",
  "Chain Gun":
    "@-12; =coal M10 24v-8h14v8; steel R28 23 33 5 R28 29 35 5 R28 35 33 5; coal R36 21 4 21 R53 21 4 21; iron M5 22h25v21H9l-4-5Z; orange O18 32 5; gold R12 43 12 4 R11 47 12 4 R9 51 12 4",
  "Rocket Launcher":
    "@-24; coal R20 37 6 13 R35 37 5 9; red M48 25q10 0 15 7-5 7-15 7Z; moss R8 26 39 12; coal M1 22l8 3v14l-8 3Z R44 23 5 18; iron R24 19 12 7; .ice R33 21 2 3; -gold M13 28l4 8M18 28l4 8",
  "Rail Gun":
    "@-18; coal M15 35h8l-3 13h-8Z; -ice M30 31h34; steel M24 23h32l5 5H24Z M24 34h37l-5 5H24Z; iron M1 27l10-4h17v15H11l-10 4Z; ice R32 20 3 22 R39 20 3 22 R46 20 3 22; coal R12 17 13 5; ice O19 30 3",
  "Battle Armour": `red ${VEST}; gold* M7 17l13-8 2 9-11 11Z; gold M32 24l8 5-2 10-6 4-6-4-2-10Z; -ink M19 45l13 6 13-6`,
  "Combat Armour": `moss ${VEST}; green* R21 23 9 11; green* R21 38 9 8; -ink M32 15v41`,
  "Armour Shard":
    "green M33 6l17 18-8 27-12 8-15-28Z; .white M33 9l-3 21-12 1Z; -moss M33 8l-3 22 1 27M30 30l19-6; -white M52 8v8M48 12h8M11 46v6M8 49h6",
  "Medi-Kit":
    "=iron M23 19v-7h18v7; white M10 18h44l4 4v27l-4 4H10l-4-4V22Z; green M28 24h8v8h8v8h-8v8h-8v-8h-8v-8h8Z; iron* R9 31 4 9",
  "Mega Health":
    "-ice M32 2v4M32 58v4M2 32h4M58 32h4M10 10l4 4M54 10l-4 4M10 54l4-4M54 54l-4-4; blue O32 32 22; white M28 18h8v10h10v8H36v10h-8V36H18v-8h10Z; -ice M15 27q2-9 10-12",
  "Insta-Gib": `red M32 1l6 13 14-7-3 15 14 5-12 9 8 14-16-1-4 14-9-12-13 9 1-16-16-5 13-9L8 14l16 2Z; bone M32 18q13 0 13 13 0 6-5 8v7H24v-7q-5-2-5-8 0-13 13-13Z; -ink* M23 28l6 6M29 28l-6 6; -ink M29 42v4M35 42v4`,
  "Point Release":
    "purple M10 9h38l7 7v39H10Z; steel R20 9 23 15; coal R35 12 5 9; white R17 32 31 23; -ink M23 40l3-2v11M37 40l3-2v11; .ink O32 48 1.4",
  "Shotguns Shoot Faster":
    "@25; -white M16 54v8M32 50v12M48 54v8; red* R10 16 12 25; gold* R9 41 14 8; red R26 7 12 29; gold R25 36 14 8; -pink M14 20v16M30 11v20M46 20v16",
  "J-Force 8 P6 4.7 Ghz":
    "gold R18 44 30 7; moss R7 17 53 28; steel R3 12 4 41; coal R11 21 45 20; iron* O22 31 8; -steel* M22 24v14M15 31h14M17 26l10 10M27 26L17 36; ice* O22 31 2.5",
  "Cable Modem":
    "-ice M38 13q10-9 20 0M42 17q6-5 12 0; =iron M48 35V22; -gold M12 48q-8 11 10 11t26-2; steel M9 33h46l4 5v11H5V38Z; green O14 42 2 O22 42 2 O30 42 2; orange O38 42 2; -ink M46 42h8",
  "Smooth Move":
    "-ice M3 22h16M1 31h13M5 40h10; =white M37 22l-7 14 11 7-2 13M30 36l-6 11-11 4M37 22l7 9 10-2M37 22l-11-1-5 7; orange O42 12 6",
  "Good Show":
    "=gold* M19 14H9q0 15 14 17; gold M18 8h28v12q0 15-11 18v8h-6v-8Q18 35 18 20Z; coal R20 46 24 10; white M32 14l2.5 6 6 .5-5 4 2 6-5.5-3.5-5.5 3.5 2-6-5-4 6-.5Z",
  "Rogue Sniper": `moss O32 32 24; .ink O32 29 7 M17 50q2-13 15-13t15 13q-15 11-30 0Z; -white O32 32 24 ${SIGHTS}; red O32 28 2.5`,
  "Sweet Move":
    "=ice M7 52Q10 12 36 13q12 1 17 13; ice M59 20l-1 16-14-8Z; gold M26 42h16q8 0 11 5-3 5-11 5H26Z; -white M12 45h9M15 50h6; -gold M30 24v10M25 29h10",
  "Right Out in Front of Me...":
    "orange M32 2l7 14 15-6-5 15 14 7-14 7 5 15-15-6-7 14-7-14-15 6 5-15-14-7 14-7-5-15 15 6Z; gold O32 32 15; .ink M29 21h6l-1 14h-4Z O32 40 2.6",
  "Careful Aim": `white O32 32 23; red O32 32 16; white O32 32 9; red O32 32 3.5; =ice ${SIGHTS}`,
  Lag: "green R6 44 9 11; gold R19 35 9 20; coal R32 24 9 31 R45 12 9 43; =red M36 28l18 18M54 28L36 46; -white M8 12a9 9 0 1 1 2 14M8 6v6h6",
  "Hard to Reach":
    "coal M30 26h28v34H30Z; iron R27 22 34 6; gold R37 7 14 15; -ink M37 7l14 15M51 7L37 22; orange M2 60q3-13 7-7 3-12 8-2 5-8 8 2l5-2v9Z; -white M6 42q3-14 12-17M13 22l6 3-3 6",
};

export const HELMET =
  "coal M6 64q1-14 15-16h22q14 2 15 16Z; orange M12 30Q12 5 32 5t20 25v12L41 56H23L12 42Z; iron* R7 26 7 16; coal M28 5h8v13h-8Z; ink M16 24h32v9l-10 6H26l-10-6Z; .ice M19 27h26v4l-8 5H27l-8-5Z; iron M25 44h14l-2 12H27Z; -ink M30 47v6M34 47v6";
