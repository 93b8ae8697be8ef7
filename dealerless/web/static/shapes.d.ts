// The data that the program sends to the page. The modules of dealerless/web build each of these.

type Names = Record<string, string>;
type Value = boolean | number | string;
/** Text, or a tag followed by its children. */
type ManualNode = string | ManualNode[];
type Link = "open" | "lost" | "displaced" | "closed";

interface Asked<T> {
  answer?: T;
  error?: string;
  refresh: () => void;
}

interface Told {
  text: string;
  tone: "plain" | "turn" | "blow" | "outcome";
}

interface MatchInfo {
  id: string;
  game: string;
  title: string;
  local: boolean;
  /** What the story calls each seat: by its hero, if it has one. */
  names: Names;
  players: Names;
  fingerprints: Record<string, string>;
  catalogue: { vital?: string };
  manual: ManualNode[];
}

interface Frames {
  /** One for each moment: null if this viewer was told nothing of it. */
  events: (Told | null)[];
  changes: unknown[][][];
}

interface LuckLine {
  side: string;
  measure: string;
  count: number;
  unshown: number;
  total: number;
  expected: number;
  percentile: number | null;
  values: { value: number | boolean; seen: number; expected: number }[];
}

interface Replay extends MatchInfo {
  verdict: "complete" | "decided" | "unfinished" | "cheating" | "corrupt";
  reason: string;
  culprit: number | null;
  winners: number[];
  stateHash: string;
  turns: number[];
  highlights: number[];
  vitals: Record<string, number>[];
  frames: Record<string, Frames>;
  luck: LuckLine[];
  log: string;
}

interface Person {
  name: string;
  fingerprint: string;
}

interface Question {
  id: string;
  /** What a duel stakes, or whose career could not be checked. */
  consent?: string[];
  hero?: { title: string; saved: [string, string][]; newName: string; complaint: string };
  knock?: Person & { phrase: string; onlyToWatch: boolean; warning: string };
}

interface State {
  /** Null in the lobby. */
  sitting: { title: string; isOver: boolean } | null;
  notices: string[];
  door: { invite: string; watchInvite: string } | null;
  phrase: string | null;
  questions: Question[];
  spectators: Person[];
  match:
    | (MatchInfo & {
        seat: number | null;
        clock: number | null;
        isFirst: boolean;
        remarks: string[];
        warnings: string[];
      })
    | null;
  view: { over: boolean; prompt: { number: number } | null } | null;
  events: Told[];
  verified: { shuffles: number; rolls: number; plays: number };
  /** When the move's clock runs out, in seconds since 1970. */
  deadline: number | null;
  holdUp: {
    text: string;
    noHost: boolean;
    canRemove: boolean;
    canAbandon: boolean;
    hasVoted: boolean;
  } | null;
  chat: { name: string; text: string }[];
  result: { winners: number[]; isOver: boolean; wasRemoved: boolean } | null;
  sequels: { names: string[]; chosen: string | null } | null;
  ending: { text: string; isCheat: boolean; resumes: string | null } | null;
}

interface GameOnOffer {
  name: string;
  title: string;
  designer: string;
  players: string;
  takesCards: boolean;
  manual: ManualNode[];
}

interface GameForm {
  seats: number;
  seatChoices: number[];
  options: { name: string; meaning: string; value: Value; values: Value[] }[];
}

interface SavedMatch {
  log: string;
  title: string | null;
  started: number | null;
  players: string[];
  outcome: string;
  isLocal: boolean;
  canResume: boolean;
}

interface SavedHero {
  name: string;
  title: string;
  lines: string[];
}

interface Score {
  name: string;
  fingerprint?: string;
  played: number;
  won: number;
  lost: number;
}

interface Home {
  player: { name: string; fingerprint: string };
  games: GameOnOffer[];
  levels: string[];
  port: number;
  mapPort: boolean;
}
