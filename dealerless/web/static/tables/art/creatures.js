// People and monsters.

import { SKULL } from "@/tables/art/arsenal.js";
import { reinked } from "@/tables/art/picture.js";

const SHOULDERS = "M8 62q1-16 24-17 23 1 24 17Z";
const FACE = "skin M20 22h24v12q0 14-12 14T20 34Z; .ink* O27 32 1.6";

export const RAT =
  "-pink M50 50q13 0 10-11t-3-13; iron M16 36q8-14 24-10 14 4 13 19 0 8-10 8H22Z; iron M3 39l15-12q11-2 11 8t-12 9Z; pink O25 24 6 O3 39 2; red O15 34 2; white M8 42l1 5 3-4Z; pink M20 52h8v4H18Z M40 52h9v4H38Z; -ink M48 43q-8-6-10 5";
export const BAT =
  "purple* M27 27Q16 13 1 18q5 8 2 20 7-5 10 3 7-5 13 3Z; -ink* M14 19l-1 21; coal M23 14l7 8h4l7-8v22q0 14-9 16-9-2-9-16Z; gold* O28 30 2.4; white* M27 37l2 6 2-6Z";
export const SLIME =
  "green M4 52q6-3 7-15Q13 11 33 11t21 27q0 10 6 14 1 6-10 5-6 4-13 1-9 3-16-1-18 2-17-5Z; white O25 31 5 O41 31 6; .ink O26 32 2 O40 32 2.4; -ink M24 44q8 6 17 0; -white M19 22q3-6 9-6; .moss O15 49 2 O48 49 2.5";
export const SPIDER =
  "=iron* M26 30L14 14 5 24M24 35L10 29 3 41M24 40l-13 2-4 14M27 44l-9 6 1 10; coal O32 22 13; red M27 14h10l-3 6 3 7H27l3-7Z; coal O32 41 10; red* O28 40 2.6; .gold* O30 35 1; white* M27 48l2 7 2-6Z";
export const WOLF =
  "iron M12 3l14 12h12L52 3l2 22 6 11-8 2 3 7-13 6-10 10-10-10-13-6 3-7-8-2 6-11Z; .pink* M15 10l7 7-7 5Z; steel M32 29l9 16-3 10-6 5-6-5-3-10Z; gold* M17 28l10 4-2 4-6-2Z; .ink* O23 33 1.3; .ink M27 46h10l-5 6Z; -ink M32 52v4";
export const GOBLIN = `bark ${SHOULDERS}; green* M19 25L1 17q3 18 18 20Z; green M32 10q16 0 16 20 0 15-16 22-16-7-16-22 0-20 16-20Z; gold* M20 25l9 4q-6 6-9-4Z; .ink* O25 29 1.2; -ink M32 30l-2 6h4; white M23 39q9 4 18 0-3 8-9 8t-9-8Z; -ink M29 41v5M35 41v5`;
export const SKELETON = `=bone M8 58l48-14M8 44l48 14; ${SKULL}; .red* O23 31 1.8`;
export const GHOST =
  "white M12 58V28Q12 6 32 6t20 22v30l-7-6-6 7-7-7-7 7-6-7Z; .ice M45 14q6 6 6 15v26l-6-5Z; .ink* M25 21q4 0 4 6t-4 6-4-6 4-6Z; .ink M32 36q4 0 4 5t-4 5-4-5 4-5Z; blue M23 35q-4 7 0 7t0-7Z";
export const OGRE =
  "bark M2 62q2-20 30-20t30 20Z; orange* O13 27 5; orange M32 6q14 0 17 18 8 28-17 29Q7 52 15 24 18 6 32 6Z; white* O25 25 3.4; .ink* O26 25 1.4; -ink* M19 18l10 4; -ink M28 33q4 3 8 0M20 43q12-6 24 0; white* M20 43l1-10 5 8Z";
export const DRAGON =
  "orange M46 20l14 2-7 6 9 7-8 3 8 9-9 2Z; bone M36 16L55 3 45 21Z M28 16L39 2l-3 16Z; red M3 27l16-5q6-9 17-8 19 5 19 48H30q8-14 1-20L9 46l-1-5 15-6-19-1Z; white M8 34l2 4 3-4ZM16 35l2 3 2-3Z; gold M23 24l10-3q-1 8-10 3Z; .ink O29 24 1.2 O8 29 1; gold M31 42q7 6-1 20h9q4-15-3-22Z";
export const KNIGHT = `iron ${SHOULDERS}; red M31 14Q28 0 44 2q9 2 10 13-9-8-18-1Z; steel M32 11q16 0 16 17v17l-16 8-16-8V28q0-17 16-17Z; .ink M19 27h26v5H35v13h-6V32H19Z; -gold M32 13v11; .ink* O22 39 1 O25 42 1`;
export const QUEEN = `bark M17 20h30q7 20 3 34H14q-4-14 3-34Z; red ${SHOULDERS}; ${FACE}; .red M28 40q4-2 8 0-4 5-8 0Z; gold M18 23L15 7l10 8 7-12 7 12 10-8-3 16Z; ice O32 17 2.4 O32 54 3`;
export const KING = `blue ${SHOULDERS}; white* O18 34 5; ${FACE}; white M19 35q6 4 13 1 7 3 13-1 1 18-13 24-14-6-13-24Z; -ink M28 42h8; gold M17 24L15 6l9 8 8-10 8 10 9-8-2 18Z; red O32 17 2.6`;
export const WIZARD = `purple ${SHOULDERS}; ${FACE}; white M20 35q6 4 12 1 6 3 12-1 0 16-12 27-12-11-12-27Z; -ink M29 42h6; purple M19 23L30 2l14 3-6 4 7 14Z M7 27q25-13 50 0-25 4-50 0Z; .gold M31 10l1.4 3 3 1-3 1-1.4 3-1.4-3-3-1 3-1Z`;
export const ROGUE = `coal ${SHOULDERS}; coal M32 3q19 13 19 33 0 12-19 18-19-6-19-18 0-20 19-33Z; skin M20 29q12-14 24 0v7H20Z; .ink* M23 29l7 2-1 2h-5Z; red M19 36h26q-3 11-13 14-10-3-13-14Z`;
export const LICH = `purple M32 8q24 5 24 34l4 20H4l4-20Q8 13 32 8Z; bone M32 16q15 0 15 17 0 7-6 10v10H23V43q-6-3-6-10 0-17 15-17Z; .ink* O25 34 4.6; .ice* O25 34 1.8; .ink M32 39l2 5h-4Z; -ink M28 47v6M32 47v6M36 47v6; gold M17 23L14 4l10 9 8-11 8 11 10-9-3 19Z`;
export const WITCH = reinked(QUEEN, { skin: "green", bark: "coal", red: "purple", gold: "steel" });
export const TROLL = reinked(OGRE, { orange: "moss", bark: "iron" });
export const DANDY = `blue ${SHOULDERS}; white M24 46l8 13 8-13Z; ${FACE}; bark* M32 38q-6-2-12 1 6 5 12 1Z; white M38 17Q46 0 61 4q-3 12-20 16Z; red M20 21q1-13 13-12t11 12Z M5 23q27-9 54 0-27 7-54 0Z`;
export const MINOTAUR =
  "bone* M20 22Q2 22 4 3q5 11 18 10Z; bark* M19 24L7 29l12 5Z; bark M21 11h22l5 20-6 18H22l-6-18Z; red* M21 26l8 4-6 2Z; wood M23 38h18q6 15-9 15t-9-15Z; .ink* O27 44 1.8; =gold M27 50a6 6 0 1 0 10 0";
export const GOOSE =
  "=orange M32 52v8h-5M42 52v8h-5; white M14 10q4-8 11-5 6 4 2 15-3 10 3 12 16 3 31-4-1 26-26 26-20-1-19-18l3-19Z; orange M15 9L3 11l11 3-9 5 13-2Z; .ink O20 10 1.4; -ink M17 6l6 2M30 40q8 10 21-2";
export const SALAMANDER =
  "gold M18 28q-3-10 6-18 0 8 5 8 1-9 8-14-1 10 5 13l5-6q6 12-2 22Z; =red M20 38l-6 11h-5M38 41l2 11h-6; red M2 30q4-10 15-6 8 4 20 3 24 1 24 18-1 13-13 14 9-8 4-15-4-3-16-1-12 0-19-6-12 2-15-7Z; white O11 28 2.6; .ink O11 28 1; .gold O27 34 2 O37 35 2.4 O47 35 1.8";
export const GOLEM =
  "iron* M3 28l13-5 2 34H4Z; iron M15 22h34l-4 38H19Z; steel M21 5h22l2 21H19Z; ice* R24 13 5 4; -ink M26 22h12M36 5l-2 5M19 48l7 3-1 8M4 42h12M48 42h12; -ice M32 32l6 7-6 7-6-7Z";
export const SPHINX = `wood ${SHOULDERS}; gold M20 6h24l14 32-11 16H17L6 38Z; -blue* M16 17h6M13 24h8M10 31h10M9 38h12M13 45h10; ${FACE}; blue R19 17 26 6 R30 47 4 10; -ink M28 41h8; -ink* M21 30h9`;
export const CHEST =
  "wood M7 30q0-18 14-18h22q14 0 14 18Z R7 30 50 24; gold* M14 14l6-2v42h-6Z; gold R27 25 10 13; .ink O32 30 1.8 R31 30 2 5";
export const MIMIC =
  ".ink R9 22 46 18; wood M7 22Q7 5 21 5h22q14 0 14 17Z R7 40 50 18; white M9 22l4 8 4-8 4 8 4-8 4 8 3-8 3 8 4-8 4 8 4-8 4 8 4-8Z M9 40l4-6 4 6 4-6 4 6h14l4-6 4 6 4-6 4 6Z; pink M26 37h13q3 18-6 18t-7-18Z; gold* O21 14 3.6; .ink* O22 14 1.4";
export const BEE =
  "ice M30 26Q16 4 28 5t6 20Q42 2 50 10T37 28Z; .ink M52 36l11 5-11 3Z; gold M16 38q2-14 19-14t19 16q-4 12-20 12T16 38Z; .ink M28 25h5v27l-5-1Z M40 25l5 2v23l-5 2Z; coal O14 36 9; white O11 34 2.4; -ink M12 27L7 19M17 27l-1-9";
export const ROSE =
  "=moss M33 36q-6 12 1 25; green* M31 55Q16 58 11 45q14-2 20 10Z; red M32 3l9 4 10 2 2 11-4 11-9 7H24l-9-7-4-11 2-11 10-2Z; .ink M18 18q14-6 28 0-2 14-14 14T18 18Z; .white M20 17l3 7 3-8 3 7 3-8 3 8 3-7 3 8 3-7ZM25 30l3-5 4 6 4-6 3 5Z";
export const CLAM =
  "purple M7 34Q1 8 32 6q31 2 25 28Z; -ink M32 7v24M18 10l7 22M46 10l-7 22; pink M7 34q25-9 50 0-25 17-50 0Z; purple M5 37q27 13 54 0-3 20-27 20T5 37Z; white O32 35 6";
