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
  hasOwnCards: boolean;
  /** For each seat that a bot plays, or that another player's program holds. */
  operators: Record<string, { bot: string | null; heldBy: string | null }>;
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
  varies: boolean;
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
  hasBots: boolean;
  isFree: boolean;
  ownSeat: number | null;
  /** How it compares with other copies that were dropped with it. */
  copies?: string;
  others?: { log: string; about: string }[];
}

interface Graded {
  turn: number;
  moment: number;
  move: string;
  best: string;
  cost: string;
  grade: "fine" | "doubtful" | "mistake";
}

interface SeatReview {
  decisions: Graded[];
  total: number;
  note: string;
}

interface LeagueRow extends Person {
  played: number;
  won: number;
  rating: number;
  marks: string[];
  head_to_head: (Person & { won: number; lost: number })[];
  yet_to_play: Person[];
}

interface Leagues {
  leagues: { title: string; rows: LeagueRow[] }[];
  skipped: [log: string, reason: string][];
  note: string;
}

interface Named {
  key: string;
  name: string;
  fingerprint: string;
}

interface Person extends Named {
  isMe: boolean;
  isHost: boolean;
  /** In the next match. */
  seat: number | null;
  wantsSeat: boolean;
  isReady: boolean;
  isPlaying: boolean;
  presence: "here" | "away" | "left";
  isMuted: boolean;
  bot: string | null;
  heldBy: string | null;
  isHeldByMe: boolean;
}

interface RoomData {
  host: string;
  isHost: boolean;
  isConnected: boolean;
  isLocal: boolean;
  phase: "gathering" | "agreeing" | "playing" | "between";
  revision: number;
  isStarting: boolean;
  next: {
    game: string;
    title: string;
    /** One for each seat, and empty unless that seat is special. */
    roles: string[];
    options: { name: string; meaning: string; value: Value; isUsual: boolean }[];
    hasOwnCards: boolean;
    clock: number | null;
    canStart: boolean;
    sequel: string | null;
  };
  sequels: string[];
  levels: string[];
  people: Person[];
  spectators: Named[];
  scores: (Named & { played: number; won: number })[];
}

interface Question {
  id: string;
  /** What a duel stakes, or whose career could not be checked. */
  consent?: string[];
  hero?: {
    title: string;
    saved: [string, string][];
    unfit: [string, string][];
    unfinished: Record<string, string>;
    newName: string;
    noNew: string | null;
    complaint: string;
  };
  knock?: Omit<Named, "key"> & { phrase: string; onlyToWatch: boolean; warning: string };
}

interface State {
  /** Null in the lobby. */
  session: { title: string; isOver: boolean } | null;
  room: RoomData | null;
  /** From before the room opened. */
  notices: string[];
  /** The latest notice since, while it still matters. */
  news: string | null;
  invites: { seat: string; watch: string; addresses: string[]; isOnInternet: boolean } | null;
  /** For friends in browsers: one for each of this machine's addresses. */
  link: { url: string; qr: string[] }[] | null;
  /** On the page of such a friend, whose program holds their seat. */
  lender?: string;
  phrase: string | null;
  questions: Question[];
  match:
    | (MatchInfo & {
        seat: number | null;
        clock: number | null;
        isPractice: boolean;
        remarks: string[];
        warnings: string[];
      })
    | null;
  view: { over: boolean; prompt: { number: number } | null } | null;
  events: Told[];
  /** The kinds of answer that can be given for this player. */
  switches: { name: string; text: string; isOn: boolean }[];
  showsHints: boolean;
  isOut: boolean;
  resignCost?: string;
  verified: { shuffles: number; rolls: number; plays: number };
  /** When the move's clock runs out, in seconds since 1970. */
  deadline: number | null;
  holdUp: {
    text: string;
    noHost: boolean;
    canRemove: boolean;
    canAbandon: boolean;
    canClaim: boolean;
    hasVoted: boolean;
    isResigning: boolean;
  } | null;
  chat: { number: number; name: string | null; text: string }[];
  result: { winners: number[]; isOver: boolean; wasRemoved: boolean; hasLost: boolean } | null;
  ending: { text: string; isCheat: boolean; resumes: string | null } | null;
}

interface GameOnOffer {
  name: string;
  title: string;
  designer: string;
  players: string;
  takesCards: boolean;
  isFree: boolean;
  manual: ManualNode[];
}

interface GameForm {
  seats: number;
  seatChoices: number[];
  options: { name: string; meaning: string; value: Value; values: [Value, string][] }[];
  reason?: string;
  presets?: Record<string, Record<string, Value>>;
}

interface NextGameForm {
  games: GameOnOffer[];
  /** How many want a seat. */
  people: number;
  game: string;
  seats: number;
  options: Record<string, Value>;
  cards: string | null;
  clock: number | null;
}

interface Greeting {
  lender: string;
  /** Null for a browser that has not been here before. */
  name: string | null;
  isDueBack: boolean;
}

interface SavedMatch {
  log: string;
  game: string | null;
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
  retired: boolean;
}

interface HeroHistory {
  tally: string;
  matches: { log: string; started: number; text: string }[];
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
  hasInternetRoute: boolean;
  internet: boolean;
  internetRelays: string;
  aboutInternet: string;
}
