// The server makes views/games.js, so there is no file to read its type from.
declare module "*/games.js" {
  export const GAMES: import("records").GameCard[];
}
