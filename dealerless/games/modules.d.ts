// The modules that dealerless/web/assets.py makes from the games' folders, each by game name.

declare module "@/games/every-board.js" {
  const modules: Record<string, typeof import("@/games/board.js") | undefined>;
  export default modules;
}

declare module "@/games/every-poster.js" {
  const modules: Record<string, typeof import("@/games/poster.js") | undefined>;
  export default modules;
}
