// Things to carry.

export const SWORD =
  "@45; steel M32-5l5 8v39H27V3Z; -iron M32 4v35; bark R29.5 46 5 13; gold R19 41 26 5 O32 62 4";
export const DAGGER =
  "@45; steel M32 4q8 14 5 33H27Q24 18 32 4Z; -iron M32 14v21; coal R29 41 6 14; gold M20 35q12 4 24 0v4q-12 5-24 0Z; red O32 57 3.4";
export const CUTLASS =
  "@35; orange M28 42Q13 30 21 18l3 5Q20 8 33-3l4 10 5-3q8 20-3 38Z; steel M29 44Q26 18 38 2q5 18-1 42Z; bark R30 47 6 12; =gold M24 45h18q7 14-8 16";
export const AXE =
  "@30; wood R29.5 2 5 62; steel* M29 14q-7 0-12-8Q5 20 17 35q5-9 12-9Z; gold R28 12 8 16; -white* M16 12q-5 8 0 17";
export const HAMMER =
  "@35; wood R29.5 18 5 44; steel R16 6 32 17; iron* R11 4 7 21; gold R28 4 8 21; coal R28.5 47 7 15";
export const SHIELD =
  "steel M32 4q10 7 23 6 2 38-23 51Q7 48 9 10q13 1 23-6Z; blue M32 10q8 5 18 5 0 29-18 40-18-11-18-40 10 0 18-5Z; gold M29 17h6v10h9v6h-9v15h-6V33h-9v-6h9Z";
export const WAND =
  "@40; red R29.5 24 5 40; gold R28.5 54 7 4 M32 1l4 9 10 1-7 7 2 10-9-5-9 5 2-10-7-7 10-1Z; -orange M14 20l-4 2M50 20l4 2M19 3l-3-3M45 3l3-3";
export const STAFF =
  "@25; =wood M32 66V24q-10-4-9-15M32 24q10-4 9-15; ice O32 11 7; -white M29 9q1-2 3-2; gold R28 27 8 4";
export const CROOK = "@20; =gold M36 65V27q13-4 10-16-3-10-15-8-10 4-7 13 4 6 10 1; red O36 30 4";
export const POLE = "@45; wood R29 -9 6 82; -ink M29 2h3M29 14h3M29 26h3M29 38h3M29 50h3M29 62h3";
export const LANCE =
  "@45; red M32 0l16 6-15 7Z; wood R30 48 4 22; white M32-9l6 55H26Z; -blue M30 16l4 3M28 26l7 4M27 37l9 5; steel M26 44h12l6 8H20Z";
export const AMULET =
  "-gold M27 29Q8 14 18 4h28q10 10-9 25; gold O32 42 17; blue M32 30l10 8-3 13H25l-3-13Z; .ice M32 32l-7 7 7 3Z";
export const CLOAK =
  "moss M32 4q11 3 11 16 12 16 15 38-13-4-26 2-13-6-26-2 3-22 15-38Q21 7 32 4Z; .ink M32 11q6 3 6 10l-6 4-6-4q0-7 6-10Z M32 29l8 28-8 3-8-3Z; gold O32 27 3";
export const SNAKE =
  "=green M58 54q-8 6-34 3-16-4-8-13 6-4 24-3 12-3 5-11-20-2-20-14; -red M13 15l-7 2-3-3M6 17l-2 4; green M12 14q4-10 16-8 7 5 1 12-10 3-17-4Z; gold O22 11 2; .ink O22 11 0.9";
export const FLASK =
  "ice M26 10h12v13q14 6 14 19 0 17-20 17T12 42q0-13 14-19Z; green M14 38q9-4 18 0t18 0q3 19-18 19T14 38Z; wood R25 4 14 7; .white O26 47 2 O37 44 1.4 O33 30 1.6";
export const BOLT = "gold M35 24L23 43h8l-3 13 13-20h-8Z";
export const JAR =
  "ice M19 14h26l6 8v33l-4 4H17l-4-4V22Z; red R17 6 30 8; gold O24 30 4 O40 37 4 O27 49 4; -ink M24 26v8M40 33v8M27 45v8; .white O22 24 2 O42 31 2 O25 43 2";
export const FIST =
  "red R21 48 24 12; skin M13 20q0-7 9-5 4-7 10-2 6-4 10 2 9-2 9 6v17l-7 11H22l-9-12Z; -ink M22 16v12M32 14v14M42 16v13; skin M12 32q8-5 23-1 3 7-4 8h-7l-3 6Z; -gold M8 10L4 6M32 6V1M56 10l4-4";
export const DOOR =
  "wood M13 60V24Q13 4 32 4t19 20v36Z; -bark M23 8v51M32 5v54M41 8v51; iron R13 20 24 5 R13 46 24 5; gold O44 37 3.4";
export const JUMPER =
  "moss M22 9q10 7 20 0l12 6 8 30-9 2-6-19v29H17V28l-6 19-9-2 8-30Z; -white M18 29l5-5 4 5 5-5 5 5 4-5 5 5; -gold M18 36h28; green R17 52 30 6";
export const UMBRELLA =
  "=bark M32 4v49q-1 8-8 6-3-1-3-5; orange M3 33Q7 8 32 8t29 25q-9-7-19 0-10-7-20 0-10-7-19 0Z; -ink* M32 8q-9 8-10 25";
export const EYE =
  "white M2 34q30-32 60 0-30 28-60 0Z; blue O32 33 11; .ink O32 33 5; .white O35 29 2; =bark M8 17q22-13 48-1";
export const BOOK =
  "bone R15 12 39 46; red M10 6h40v46H14l-4 4Z; -ink M17 6v46; gold M33 15l3 8 8 3-8 3-3 9-3-9-8-3 8-3Z; blue M24 52h6v10l-3-3-3 3Z";
export const KNIFE =
  "steel M14 42Q4 22 10 6q10 14 11 35Z M28 40V12h6v6h-2v4h2v18Z M44 41l9-25 6 3-10 24Z; red M13 38h38q8 1 8 8t-8 8H13q-8-1-8-8t8-8Z; .white M30 41h4v3h3v4h-3v3h-4v-3h-3v-4h3Z";
export const LEAP =
  "-ice M3 40h12M7 48h14M2 32h8; =red M42 26L27 35 15 25M27 35l-4 19M42 26l6 12 11 2M42 26L32 15l-9-2; skin O50 18 6";
export const BELL =
  "gold O32 16 4; steel M9 45q1-26 23-26t23 26Z; iron M3 45h58l-5 7H8Z; -white M17 38q2-10 10-13";
export const MIRROR =
  "@25; gold R29 42 6 21 O32 23 21; ice O32 23 16; -white M22 22l9-9M25 28l13-13";
export const SOUP =
  "-iron M22 22q-5-5 0-9t0-9M33 22q-5-5 0-9t0-9M44 22q-5-5 0-9t0-9; blue M6 32h52q-1 18-16 23v4H22v-4Q7 50 6 32Z; orange M6 32q26-10 52 0-26 9-52 0Z; -white M16 45q16 6 32 0";
export const ROPE =
  "=wood O32 27 20; =wood O32 27 14; =wood M34 44q0 14 20 14; bark R27 37 10 14; -bone M27 42h10M27 46h10";
export const HOOK =
  "-wood M32 56q-14 10-26 0; =steel M32 48V8; =steel* M32 10Q12 4 10 26; steel* M5 22l4 12 7-10Z; =iron O32 52 4";
export const CROWBAR = "@35; =red M30 66l3-7V12q0-10-9-10-7 1-7 9; steel M14 10h6l-3 8Z";
export const PAN =
  "@40; bark R29 38 6 28; coal O32 21 20; iron O32 21 15; white M24 16q6-8 13-2 7 8-1 14-14 2-12-12Z; gold O31 21 3.6";
export const FLAME =
  "orange M32 3q2 12 10 16l4-7q14 18 7 34-6 14-21 14T11 46q-4-12 6-25l4 8Q20 13 32 3Z; .gold M32 28q12 12 10 21-2 8-10 8t-10-8q-1-9 10-21Z";
export const TORCH =
  "@20; wood M27 32h10l-3 32h-4Z; orange M32 0q3 8 8 10 9 13-2 20H26q-11-8-3-19l3 4q0-9 6-15Z; .gold M32 13q8 10 2 16h-4q-5-6 2-16Z; iron R24 29 16 7";
export const YARN =
  "-red M40 50q10 12 21 4; pink O29 30 23; -red M11 17q22 2 36 27M8 26q19 3 31 24M19 10q19 4 32 24M9 40l9-9M15 47l10-12M23 52l8-11";
export const CHALK =
  "-iron M5 55h26l-6-5M31 55l-6 5; white M47 7l10 9-27 28-11 1 1-10Z; -steel M46 14L26 35";
export const SLIPPER =
  "pink M38 30Q28 4 36 7q6 4 7 21Q45 4 52 8q3 6-3 24Z; bone M4 46h56v7H6Z; pink M22 46q4-20 21-19 16 2 17 19Z; .ink O46 36 1.5; red O59 40 2.6";
export const HAT =
  "white M38 26Q40 2 61 4q0 16-20 26Z; purple M19 40l2-22q11-5 22 0l2 22Z; gold R19 32 26 7; purple M1 42q31-8 62 0-8 12-31 12T1 42Z";
export const CROWN =
  "gold M10 48L5 17l15 14 12-20 12 20 15-14-5 31Z R9 47 46 8; red O32 38 4; blue* O18 41 2.4; white O32 10 3; white* O5 16 3";
export const RING =
  "=gold O32 40 17; gold M20 24l-2-9h28l-2 9Z; red M24 5h16l5 8-13 9-13-9Z; -pink M24 12h16";
export const CARPET =
  "-gold M4 30l-3 2M6 36l-4 2M8 42l-4 2M59 20l4-2M60 27l3-1M61 34h2; red M4 26q14-12 27-5t27-5l3 22q-14 12-27 6t-24 4Z; -gold M10 29q11-8 21-2t23-3l1 11q-11 8-21 3t-21 2Z; blue M32 28l7 6-6 4-7-6Z; -ice M14 56h18M38 54h12";
export const DART = "@45; steel M32-3l3 16h-6Z; wood R30 12 4 40; green* M30 42l-9 9v13l9-9Z";
export const CHEESE =
  "-green M18 18q-4-4 0-7t0-7M30 12q-4-3 0-9; gold M5 33l37-18q14 4 17 18Z R5 33 54 22; .orange O17 43 4 O34 47 3 O48 41 4.4 O40 25 3";
export const MUSHROOM =
  "bone M25 34h14l3 24q-10 4-20 0Z; red M4 35Q6 7 32 7t28 28q-28 8-56 0Z; .white O19 24 4.4 O34 16 3.6 O46 27 5 O31 30 2.6";
export const PEPPER =
  "=moss M46 16q0-9 9-11; red M36 16q14-5 18 8Q52 58 5 57q28-12 31-41Z; green M35 18q10-10 19 3l-7-1-4 3-3-5Z; -pink M46 29q-3 11-11 17";
export const LOAF =
  "wood M4 42q0-24 28-24t28 24q0 8-8 8H12q-8 0-8-8Z; -bone M16 35l7-10M28 36l7-12M40 36l7-10";
export const SHOVEL =
  "@40; wood R29.5 8 5 34; =coal M25 0h14l-4 9h-6Z; steel M20 39h24v12q-2 11-12 16-10-5-12-16Z; -iron M32 40v16";
export const SPIKES =
  "steel* M10 20h9l-2 38Z; iron* R7 15 15 6; steel M27 12h10l-5 48Z; iron R23 6 18 6";
export const WHIP =
  "=wood M17 42Q22 4 46 8q16 6 2 18-16 10-6 20 8 6 18-2; bark M14 39l7 3-8 19-7-3Z";
export const MAP =
  "bone M4 13l18-6 20 6 18-6v44l-18 6-20-6-18 6Z; -wood M22 8v42M42 14v42; -blue M10 46q5-16 16-10t16-8; -red M46 18l9 9M55 18l-9 9";
export const HOUND =
  "wood M32 7q14 0 15 18v16q-2 16-15 16T17 41V25Q18 7 32 7Z; bark* M21 11Q4 14 4 46q8 10 14-4Z; white* O26 26 3.4; .ink* O26 27 1.6; pink M29 49h6v9q-3 4-6 0Z; bone M32 33q11 2 10 14-5 6-10 0-5 6-10 0-1-12 10-14Z; .ink M27 36h10l-5 7Z";
export const ROCKET =
  "@35; -wood M36 40v26; -orange M29 44q-5 6 0 11; gold O28 58 3; red R24 14 16 29; -white M25 24l14-5M25 33l14-5M25 41l14-5; blue M20 15L32-2l12 17Z";
export const BONE =
  "@45; -gold O32 32 22; bone M28 16q-9-2-6-9 5-5 10 1 5-6 10-1 3 7-6 9v32q9 2 6 9-5 5-10-1-5 6-10 1-3-7 6-9Z";
export const PIN =
  "@45; steel M30.5 12h3L32 70Z; purple O32 6 8; gold R28 13 8 4; -white M28 4q1-2 4-3";
export const BOMB =
  "steel O46 11 6 O55 9 5 O54 18 4; -wood M37 22l7-8; coal O27 40 19; iron M32 19l10 6-3 6-11-7Z; -white M15 38q1-8 8-10";
export const BARREL =
  "wood M16 6h32q13 26 0 52H16Q3 32 16 6Z; -bark M25 7q-5 25 0 50M39 7q5 25 0 50; iron M12 16h40l1 5H11Z M11 43h42l-1 5H12Z";
export const FEATHER =
  "@35; orange M32-2q19 18 9 38l-5 1 3 4q-2 7-7 10-7-5-9-13l4-2-6-3Q17 13 32-2Z; .gold M32 10q9 14 0 36-9-20 0-36Z; -ink M32 14v51";
export const LADDER = "@15; =wood M22 12h20M22 25h20M22 38h20M22 51h20; =bark* M21 3v58";
export const BRICK =
  "orange M6 28l16-12h34l-6 5 1 3-9 4Z; red M6 28h36l-4 8 5 6-3 9H6Z; bark M42 28l14-12-2 10 3 11-17 14 3-9-5-6Z";
export const SPEECH =
  "white M14 9h36q10 0 10 10v15q0 10-10 10H30L15 58l3-14h-4Q4 44 4 34V19Q4 9 14 9Z; gold M32 14l3.4 8 8.6 1-6.5 6 2 9-7.5-5-7.5 5 2-9-6.5-6 8.6-1Z";
export const SCROLL =
  "bone R14 10 36 44; wood R9 5 46 8 R9 51 46 8; -ink M20 21h24M20 27h24M20 33h14; red O40 42 5";
export const COMPASS =
  "bone M8 56V8l48 48Z; white M17 47V30l17 17Z; -ink M8 18h4M8 26h4M8 34h4M8 42h4M20 56v-4M28 56v-4M36 56v-4; -red M34 12q16 2 20 20";
export const BACKPACK =
  "=bark M25 12q7-13 14 0; bark* R5 34 10 19; wood M20 11h24q8 0 8 10v33q0 5-5 5H17q-5 0-5-5V21q0-10 8-10Z; bark M12 21q0-10 8-10h24q8 0 8 10v8q-20 10-40 0Z R21 43 22 11; gold* R20 27 5 9";
