// The types that the modules share. This file holds no code, and is never loaded.

/** @typedef {number[][]} Rows A sliding board; 0 is the blank. */

/** @typedef {Record<string, string | number | boolean | Rows | string[] | undefined>} Request */

/**
 * @typedef {object} Progress
 * @property {number} nodes_expanded
 * @property {number} elapsed_ms
 * @property {number} [lower_bound]
 * @property {number} [best_cost]
 * @property {number} [max_frontier]
 */

/**
 * @typedef {object} Outcome
 * @property {"solved" | "unsolvable" | "limit_reached"} status
 * @property {string[]} moves
 * @property {number} [length]
 * @property {number} [cost]
 * @property {boolean} optimal
 * @property {string} [stopped_by]
 * @property {string} algorithm
 * @property {string} [heuristic]
 * @property {string} [message]
 * @property {Mention[]} [mentions]
 * @property {string[]} [solvable_for]
 * @property {Rows | string} [board]
 * @property {Rows} [goal]
 * @property {Rows} [goal_mask]
 * @property {string} [metric]
 * @property {string} [rule]
 * @property {Trace} [trace]
 * @property {{threshold?: number}[]} [phases]
 * @property {boolean} [isFromPage] The page searched, not the server.
 */

/** @typedef {Progress & Outcome} Answer */

/** @typedef {{kind: string, name: string, start: number, end: number}} Mention Where a message uses one of the API's names, in code points. */

/**
 * The first expansions of a search. Numbers index `nodes`, whose first is the start.
 *
 * @typedef {object} Trace
 * @property {{parent?: number, move?: string, steps?: number, g: number, h: number}[]} nodes
 * @property {{expanded: number, open: number[]}[]} steps
 */

/**
 * A puzzle at one position. It holds all that the rules depend on, such as the goal, and knows nothing of the screen.
 *
 * @typedef {object} Position
 * @property {string} aim For someone who has not seen the puzzle.
 * @property {() => Position} copy
 * @property {(move: string) => string} whyIllegal A sentence, or "" for a legal move. Takes any text.
 * @property {(move: string) => void} play
 * @property {(move: string) => string} reverse The move that takes this one back.
 * @property {(move: string) => string} describe Says a move that is about to be played.
 * @property {() => boolean} isSolved
 * @property {() => string[]} sketch The position in a few short lines of text, or none if it is too large.
 * @property {() => Record<string, string>} link The puzzle that starts here, as a scene's `open` reads it.
 * @property {() => Request} request The puzzle that starts here, as the API reads it.
 * @property {() => Answer | undefined} [solveInPage] Answers for a position that the API cannot start from.
 * @property {(moves: string[]) => number} [costOf] Absent where each move costs 1.
 * @property {string} [unit] What a move is called, if not that.
 * @property {string[]} [heuristics] Absent where all the scene's heuristics serve.
 * @property {(steps: string[]) => string[]} [movesOf] Groups the API's steps, where a move can be several.
 * @property {(moves: string[]) => string[]} [stepsOf] The reverse.
 * @property {() => [number, number] | undefined} [swap] Of an unsolvable position, two tiles whose exchange would make it solvable.
 */

/**
 * A puzzle, the moves through it, and the place reached. A game is never changed, only replaced.
 *
 * @typedef {object} Game
 * @property {string} id Shared by the games that follow from one setting-up of a puzzle.
 * @property {Position} start
 * @property {string[]} moves One line of play from the start, by the player and the solver.
 * @property {number[]} byHand The indexes of the player's moves, ascending.
 * @property {number} step How many of the moves are made on screen.
 * @property {Solution} [solution] Present when the solver found the end of the line.
 * @property {Line} [best] The best solution yet. It outlives moves that leave it, and a named search that does worse.
 * @property {boolean} [isShared] The moves by hand came with a link, and so may be another person's.
 * @property {boolean} [isCut] It came with a link that had no room for the rest of the line.
 * @property {Answer} [unsolvable] The proof that no line reaches the goal.
 * @property {Review} [review] Of the whole line, if the player finished it alone.
 */

/** @typedef {Pick<Game, "moves" | "solution">} Line Moves from a game's start to the goal. */

/**
 * @typedef {object} Review
 * @property {(number | null)[]} distances To the goal, before any move and after each; null where it is not proven.
 * @property {number[]} wasted The indexes of the moves that are proven to lie on no best path.
 */

/**
 * @typedef {object} Solution
 * @property {number} from The step at which it starts.
 * @property {"hint" | "automatic" | "chosen" | "link"} source What asked for it: a hint, or Solve with either kind of algorithm.
 * @property {Answer} [answer] What the search said, less the moves. A link has none, as its claims could not be trusted.
 * @property {boolean} [extendsSlide] Its first steps became part of the slide before it.
 */

/**
 * All that the screen and the URL follow from.
 *
 * @typedef {object} Model
 * @property {Scene} scene
 * @property {import("./game.js").GameHistory} history The scene's game, with those before and after it.
 * @property {Request} search The search options in force.
 * @property {boolean} isPlaying
 * @property {Task} [task]
 * @property {Notice} [notice]
 * @property {Action} [action]
 * @property {import("./comparison.js").Comparison} [comparison]
 * @property {import("./tree/tree.js").SearchTree} [tree]
 */

/**
 * The one piece of work that waits for the server.
 *
 * @typedef {object} Task
 * @property {"load" | "solve" | "hint" | "compare" | "trace" | "review"} kind
 * @property {Progress} [progress]
 * @property {boolean} [isSilent] The server has sent nothing for a while.
 */

/**
 * How the last task ended, if it left no mark on the game.
 *
 * @typedef {object} Notice
 * @property {"plain" | "warn" | "bad"} tone
 * @property {string} headline
 * @property {string} detail
 * @property {Progress} [progress]
 * @property {Loader} [refused] The puzzle that the form or the link asks for, which is not on show. A search asks for it again first.
 */

/** @typedef {{kind: "forward" | "back" | "hint" | "early"} | {kind: "illegal", reason: string}} Action What the player last did. An early move came during a search. */

/**
 * The picture and the form of one kind of puzzle.
 *
 * @typedef {object} Scene
 * @property {string} name What the URL calls it.
 * @property {string} route
 * @property {string} [reviewRoute] Absent where a review takes a search from each position.
 * @property {(steps: string[]) => string} [knownSolution] Writes that field, if the route takes it.
 * @property {string[]} algorithms
 * @property {string[]} heuristics
 * @property {string} help How to move.
 * @property {number} pace Moves a second at which it is pleasant to watch.
 * @property {{write: (moves: string[]) => string, read: (text: string) => string[]}} [spelling] Of moves in a link; else with commas.
 * @property {(link: URLSearchParams) => Loader} open Takes the puzzle in a link, else makes one.
 * @property {Loader} [shuffle]
 * @property {(start: Position) => void} fillForm
 * @property {(position: Position, marked: string | undefined, milliseconds: number) => void} draw
 *   Shows the position, taking so long to get there, and points out the marked move.
 * @property {(game: Game, answer: Answer) => Remedy[]} [remedies] Ways out of an unsolvable puzzle.
 */

/** @typedef {(current: Game | undefined, signal: AbortSignal) => Promise<Game>} Loader Makes the next game. */

/** @typedef {{label: string, act: () => void}} Remedy */

export {};
