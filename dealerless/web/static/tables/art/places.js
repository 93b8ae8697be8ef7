// Places, and what stands in the way there.

export const CHASM =
  ".ink M18 22h28v38H18Z; wood M2 20h22l-4 10 6 8-5 10 5 12H2Z M62 20H42l3 12-6 7 5 9-4 12h22Z; green R2 16 22 6 R42 16 20 6";
export const PORTCULLIS =
  "iron M5 60V26Q5 3 32 3t27 23v34Z; .ink M13 60V27q0-16 19-16t19 16v33Z; -steel M20 16v38M28 12v42M36 12v42M44 16v38M14 26h36M14 36h36M14 46h36";
export const MAZE =
  "bone R5 5 54 54; =moss M26 6H6v52h32M38 6h20v52H48M17 17h30v19M17 17v30h10M27 27h10v20h10";
export const WALLS =
  "iron* R2 7 15 50; steel* M17 12l9 4-9 4ZM17 28l9 4-9 4ZM17 44l9 4-9 4Z; -ink* M2 20h15M2 32h15M2 44h15M9 20v12";
export const QUICKSAND =
  "gold M2 45q30-22 60 0-30 24-60 0Z; -wood M13 45q19-11 38 0-19 12-38 0Z; skin M27 45V31l-7-8 3-2 4 3V11h3l1 9 1-12h3l1 12 2-9 3 1-3 19v14Z";
export const WEB =
  "-iron M32 2v60M2 32h60M10 10l44 44M54 10L10 54M32 7q6 9 18 7-2 12 7 18-9 6-7 18-12-2-18 7-6-9-18-7 2-12-7-18 9-6 7-18 12 2 18-7ZM32 19l9 4 4 9-4 9-9 4-9-4-4-9 4-9Z; coal O43 42 5 O38 37 3";
export const BOULDER =
  "-wood M2 20h10M1 30h8M4 40h7M2 50l60 11; iron M28 8l17 1 13 13 1 18-13 14-18-1-13-13V20Z; -ink M45 9l-5 11 6 7M16 38l11-2 5 8";
export const FOG =
  "steel M14 35Q2 34 4 25q2-7 11-6Q19 5 33 8q9 2 12 11 15-2 15 9-1 7-10 7Z; =steel M8 44h32M48 44h8M18 54h34";
export const PLATE =
  "iron M2 52l12-20h36l12 20Z; red M17 46l5-11h20l5 11Z; gold M32 3l13 23H19Z; -ink M32 11v7M32 22v1";
export const GOBLET =
  "gold M15 7h34q1 24-14 29v14l11 8H18l11-8V36Q14 31 15 7Z; red M15 7q17-6 34 0-17 7-34 0Z; blue O32 21 4";
export const PITCHFORK =
  "=wood M20 62l3-36M45 62l-2-32; =steel M13 5v12q1 9 10 9t11-8l1-12M24 3l-1 22; orange M45 6q14 16 4 25H39q-6-9 6-25Z; .gold M45 18q6 8 1 12h-4Z";
export const TOMB =
  "iron M14 55V23Q14 6 32 6t18 17v32Z; -ink M32 16v22M24 24h16M42 42l-5 5 2 7; moss M4 60q4-9 28-8t28 8Z";
export const DICE =
  "white M5 26l26-7 7 26-26 7Z; red M38 12l22 8-8 22-22-8Z; .ink O13 30 2.2 O21 36 2.2 O29 41 2.2; .white O41 20 2 O52 24 2 O38 30 2 O49 34 2";
export const PEAK =
  "coal M28 58l17-34 17 34Z; iron M2 58L26 6l26 52Z; white M26 6l10 20-6-3-4 6-4-6-5 3Z";
export const TUNNELS =
  "wood M1 56V26Q8 8 32 8t31 18v30Z; .ink* M5 56V40q0-8 7-8t7 8v16Z; .ink M24 56V36q0-9 8-9t8 9v20Z; .gold O30 40 1.2 O35 40 1.2";
export const KEY = "@45; =gold O32 10 9; =gold M32 20v44M32 52h10M32 61h8";
export const CART =
  "gold M13 22l7-10 9 4 8-7 14 13Z; iron M6 22h52l-7 25H13Z; -ink M9 30h46; coal* O20 50 8; steel* O20 50 2.5";
export const ICE =
  "ice M2 38l16-20 34-2 10 20-14 16-34-1Z; blue M26 30l9-3 7 7-8 7-10-3Z; -blue M26 30l-9-8M35 27l6-9M42 34l16 2M34 41l5 10M24 38l-14 4";
export const BOG =
  "moss M2 48q30-20 60 0-30 20-60 0Z; -moss M14 44V14M22 42V22M52 44V20; bark R11.5 10 5 14 R19.5 19 5 11 R49.5 15 5 13; green O36 46 5 O43 36 2.6";
export const MASK =
  "pink M46 22Q46 4 60 2q2 14-9 22Z; -gold M9 38l4 23; purple M3 20q16-2 29 6 13-8 29-6-1 24-17 24-8 0-12-7-4 7-12 7Q4 44 3 20Z; white* M13 29q9-2 13 6-10 3-13-6Z";
export const TEACUP =
  "coal M17 22Q7 20 11 12q3-4 8-3 6-9 16-4l6 4q13-1 12 8-1 5-8 5Z; gold M33 18l-7 11h6l-2 8 9-12h-6Z; =white M47 39q13-1 8 8-3 4-11 4; white M11 35h38q0 20-19 21-19-1-19-21Z M7 56h46l-5 4H12Z; -blue M14 42h32";
export const SIGNPOST =
  "bark R29 5 6 53; wood M14 11h34l9 7-9 7H14Z M50 29H16l-9 7 9 7h34Z; -ink M21 18h22M20 36h22; green M16 61q16-11 32 0Z";
export const TENT =
  "bone R10 26 44 32; .ink M22 58l10-26 10 26Z; red M3 29L32 8l29 21Z; white M32 8l10 21H22Z; gold M32 8V1l10 3Z";
export const COLUMNS =
  "bone R10 22 8 32 R28 22 8 32 R46 22 8 32; steel M3 22L32 5l29 17Z R4 53 56 7";
export const TREE =
  "bark R28 46 8 14; moss M32 20l24 29H8Z; moss M32 11l19 25H13Z; green M32 2l14 21H18Z";
export const SHIP =
  "@-14; -bark M32 3v42; bone M17 11h30q4 12-1 24l-6-5-5 6-6-6-12 5q5-12 0-24Z; .ink M32 2h12l-3 3 3 3H32Z; wood M4 40h56L49 56H15Z; .ink O22 47 2 O32 47 2 O42 47 2";
export const CLOCK =
  "iron R17 20 30 41; red M12 21L32 2l20 19Z; white O32 34 11; -ink M32 27v7l5 3; .ink M27 61v-7q5-7 10 0v7Z";
export const WIND_ROSE =
  "-ink O32 32 21 O32 32 17; bone M16 16l16 10 16-10-10 16 10 16-16-10-16 10 10-16Z; bone M32 1l5 26 26 5-26 5-5 26-5-26-26-5 26-5Z; -ink M32 1v62M1 32h62";
