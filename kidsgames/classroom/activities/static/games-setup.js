// The forms that set up games: one for a class, and one for friends. games_setup.py reads what they send.

import { button, element, labelled, menu, setText } from "../../../widgets/static/dom.js";
import { BOARDS, PRESETS } from "./game-choices.js";

const GAMES = [["looping", "Looping"], ["autofit", "Autofit"]];
const LEVELS = [["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"]];

const numbers = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => [String(least + n), String(least + n)]);
const roomOn = (game, board) => BOARDS[game].find(([key]) => key === board)[2];
const field = (select) => labelled(select.getAttribute("aria-label"), select);

/** Give a menu other choices. If the one that was chosen has gone, the last is chosen. */
function offer(select, choices) {
  const chosen = choices.some(([value]) => value === select.value) ? select.value : choices.at(-1)[0];
  select.replaceChildren(...menu("", choices, chosen).children);
  select.value = chosen;
}

function form(onchange, ...parts) {
  onchange();
  return element("form", { class: "games-setup", onchange, onsubmit: (event) => event.preventDefault() }, parts);
}

/** The teacher's form, which calls `start(setup)`. */
export function gamesSetup(start) {
  const preset = menu("Games for", [["", "No particular lesson"], ...PRESETS.map(({ label }, index) => [String(index), label])], "");
  const [game, board] = [menu("Game", GAMES, "looping"), menu("Board", BOARDS.looping, "small")];
  const [pupils, seats] = [menu("Pupils at each table", numbers(1, 6), "3"), menu("Seats at each table", numbers(1, 6), "3")];
  const level = menu("The bots' level", LEVELS, "medium");
  const own = element("div", { class: "row" }, [game, board, pupils, seats, level].map(field));
  const hint = element("p", { class: "aside" });

  function update() {
    offer(board, BOARDS[game.value]);
    offer(pupils, numbers(1, roomOn(game.value, board.value)));
    seats.value = Math.max(seats.value, pupils.value);
    offer(seats, numbers(Number(pupils.value), roomOn(game.value, board.value)));
    own.hidden = preset.value !== "";
    setText(hint, own.hidden ? "When you go back to the lesson, it will count these games." : "Pupils are put at tables at random, and a bot takes each empty seat.");
  }
  const chosen = () => ({ game: game.value, board: board.value, pupils: Number(pupils.value), seats: Number(seats.value), level: level.value });
  const submit = button("Start the games", () => start(PRESETS[preset.value]?.setup ?? chosen()), { class: "main" });
  return form(update, field(preset), own, hint, submit);
}

/** The form for friends, who all sit at one table if it has room. Tell it how many have `joined`. */
export class FriendsSetup {
  joined = 0;

  constructor(game, start) {
    this.game = game;
    this.board = menu("Board", BOARDS[game], "classic");
    [this.bots, this.level] = [menu("Bots", numbers(0, 5), "0"), menu("The bots' level", LEVELS, "medium")];
    this.hint = element("p", { class: "aside", role: "status" });
    this.submit = button("Start the game", () => start(this.chosen()), { class: "main" });
    this.node = form(() => this.update(this.joined), element("div", { class: "row" }, [this.board, this.bots, this.level].map(field)), this.hint, this.submit);
  }

  update(joined) {
    const room = roomOn(this.game, this.board.value);
    const mostBots = Math.max(0, room - Math.max(1, joined));
    if (this.bots.length !== mostBots + 1) offer(this.bots, numbers(0, mostBots));
    this.joined = joined;
    this.submit.disabled = !joined;
    const crowded = `This board has room for ${room}, so there will be more than one table.`;
    setText(this.hint, !joined ? "You can start when someone has joined." : joined > room ? crowded : "Anyone who joins later takes a bot's seat, or gets a table of their own.");
  }

  chosen() {
    const seats = Math.min(this.joined + Number(this.bots.value), roomOn(this.game, this.board.value));
    return { game: this.game, board: this.board.value, seats, pupils: seats, level: this.level.value };
  }
}
