// What a page calls the players: by handle, or else by glaze.
import { plain } from "./dom.js";

const GLAZES = ["bone", "jade", "midnight", "glow", "brick", "marigold", "casino"];

export function playersOf(record) {
  const players = record.players.map(({ handle, bot, glaze, diceStyle }, index) => {
    const known = GLAZES.find((each) => each === (glaze ?? diceStyle));
    const guest = known ? known[0].toUpperCase() + known.slice(1) : `Player ${index + 1}`;
    const name = handle !== "handle.invalid" ? plain(handle) : bot ? "Daisychain" : guest;
    return { name, glaze: known ?? "bone" };
  });
  if (players[0].name !== players[1].name) return players;
  return players.map((each, index) => ({ ...each, name: `${each.name} ${index + 1}` }));
}
