openapi: 3.1.0
info:
  title: slidesolver
  version: "1"
  summary: Solves sliding puzzles, missionaries and cannibals, and the black and white hop puzzle.
  description: |
    A search that ends at a limit is still HTTP 200; `status` tells how it ended. Errors are
    RFC 9457 problems with a stable `code`. Every answer has an `X-Request-Id`.

    A body is read under any `Content-Type`, in UTF-8, Windows-1252 or marked UTF-16. Every field
    also works in the query string, and the body wins. A `null` counts as absent. An unknown or
    repeated name is refused, but `id`, `distance` and `sampler` are always allowed. Names of
    algorithms, heuristics, goals and notations ignore case, and take `-` for `_`.

    A body may come with `Content-Encoding: gzip`. Batches, and answers from 4 KiB on, are
    gzipped if `Accept-Encoding` asks for it and the server has memory to spare.

    Routes, names, types, meanings and error codes never change. Ignore fields and events that
    you do not know. `status` is closed, and other lists of names may grow. Moves, counts,
    messages, drawings and the choices of `auto` may change between releases.

    The solve routes answer in JSON unless `Accept` asks for text. Tell openapi-fetch so, with
    `createClient<paths, "application/json" | "application/problem+json">()`. For `/batch`, give
    it `bodySerializer: (body) => body`, and give any generated TypeScript client `parseAs: "text"`.
servers:
  - url: /
security: []
tags:
  - name: Solve
  - name: Tools
    description: For sliding puzzles.
  - name: Jobs
    description: Proofs that take hours, survive restarts, and use every replica.
  - name: Operations

paths:
  /solve:
    post:
      operationId: solve
      tags: [Solve]
      summary: Solve a sliding puzzle
      description: |
        The body is a JSON object, a bare JSON board, or a board as text, of up to 1 MiB, or 32 MiB with `known_solution`.
        `Accept` picks the view of the answer, and JSON wins a tie.
      parameters:
        - $ref: "#/components/parameters/width"
        - $ref: "#/components/parameters/goal"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/algorithm"
        - $ref: "#/components/parameters/heuristic"
        - $ref: "#/components/parameters/weight"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/max_nodes"
        - $ref: "#/components/parameters/include_states"
        - $ref: "#/components/parameters/goal_mask"
        - $ref: "#/components/parameters/metric"
        - $ref: "#/components/parameters/include_compact"
        - $ref: "#/components/parameters/include_move_costs"
        - $ref: "#/components/parameters/max_solutions"
        - $ref: "#/components/parameters/known_solution"
        - $ref: "#/components/parameters/move_order"
        - $ref: "#/components/parameters/trace_length"
        - $ref: "#/components/parameters/max_depth"
        - $ref: "#/components/parameters/include_phases"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SlidingRequest" }
            examples:
              easy:
                summary: Two moves from home
                value: { board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], algorithm: astar }
              spiral:
                summary: The textbook's spiral goal, with each state
                value: { board: [[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal: spiral, include_states: true }
              fifteen:
                summary: A 15-puzzle, with moves as tile numbers
                value: { board: [[5, 1, 7, 3], [9, 2, 11, 4], [13, 6, 15, 8], [0, 10, 14, 12]], notation: number }
              flat:
                summary: A flat list, three cells wide
                value: { board: [1, 2, 3, 4, 0, 5], width: 3 }
              text:
                summary: A board and a goal as text
                value: { board: 1 2 3/4 _ 6/7 5 8, goal: 1 2 3/4 5 6/_ 7 8 }
              unsolvable:
                summary: Two tiles exchanged
                value: { board: [[1, 2, 3], [4, 5, 6], [8, 7, 0]] }
          text/plain:
            schema: { type: string }
            example: "1 2 3\n4 _ 6\n7 5 8\n"
      responses:
        "200":
          description: The search ended, with or without a solution.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SlidingAnswer" }
              example:
                status: solved
                solvable: true
                length: 2
                cost: 2
                optimal: true
                lower_bound: 2
                nodes_expanded: 2
                nodes_generated: 6
                elapsed_ms: 0.011
                algorithm: astar
                heuristic: pattern_db
                max_frontier: 5
                moves: [down, right]
                notation: blank
                metric: single
                board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
                goal: [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
            text/plain:
              schema: { $ref: "#/components/schemas/Drawing" }
            text/event-stream:
              schema: { $ref: "#/components/schemas/Events" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /solve/missionaries:
    post:
      operationId: solveMissionaries
      tags: [Solve]
      summary: Take missionaries and cannibals across the river
      description: |
        Everyone starts on the near bank, and anyone can row. After each crossing the rule must
        hold on both banks, with the boat's passengers counted on the bank where it lies.
        An empty object solves the classic case.
      parameters:
        - $ref: "#/components/parameters/algorithm"
        - $ref: "#/components/parameters/heuristic"
        - $ref: "#/components/parameters/weight"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/max_nodes"
        - $ref: "#/components/parameters/include_states"
        - $ref: "#/components/parameters/trace_length"
        - $ref: "#/components/parameters/max_depth"
        - $ref: "#/components/parameters/include_phases"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MissionariesRequest" }
            example: { missionaries: 3, cannibals: 3, boat: 2, rule: converted }
      responses:
        "200":
          description: The search ended, with or without a solution.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MissionariesAnswer" }
            text/plain:
              schema: { $ref: "#/components/schemas/Drawing" }
            text/event-stream:
              schema: { $ref: "#/components/schemas/Events" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /solve/black-white:
    post:
      operationId: solveBlackWhite
      tags: [Solve]
      summary: Move every white tile left of every black one
      description: |
        A tile slides into the adjacent blank (cost 1), or hops over one tile (cost 1) or two
        (cost 2). The blank may end anywhere. An empty object solves `BBB_WWW`.
      parameters:
        - $ref: "#/components/parameters/algorithm"
        - $ref: "#/components/parameters/heuristic"
        - $ref: "#/components/parameters/weight"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/max_nodes"
        - $ref: "#/components/parameters/include_states"
        - $ref: "#/components/parameters/trace_length"
        - $ref: "#/components/parameters/max_depth"
        - $ref: "#/components/parameters/include_phases"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BlackWhiteRequest" }
            example: { board: BBB_WWW }
      responses:
        "200":
          description: The search ended, with or without a solution.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BlackWhiteAnswer" }
            text/plain:
              schema: { $ref: "#/components/schemas/Drawing" }
            text/event-stream:
              schema: { $ref: "#/components/schemas/Events" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /generate:
    post:
      operationId: generate
      tags: [Tools]
      summary: Draw random boards
      description: |
        Boards are drawn uniformly from the solvable ones, and are the same for the same seed in
        every release. A combination that is known to be impossible is refused.

        Boards at a `distance` may differ between releases, and none repeats while others exist.
        Each gives its `sampler`. The `message` tells of any repeats.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/GenerateRequest" }
            examples:
              seeded:
                summary: One 4x4 board from a seed
                value: { width: 4, height: 4, count: 1, seed: 7, goal: blank_last }
              levels:
                summary: Five 3x3 boards that take exactly 12 moves
                value: { width: 3, height: 3, count: 5, distance: 12, seed: 7 }
      responses:
        "200":
          description: The boards, fewer than asked for if a limit was reached.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GenerateAnswer" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /verify:
    post:
      operationId: verify
      tags: [Tools]
      summary: Replay moves on a board
      description: The body may have up to 32 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/VerifyRequest" }
            examples:
              list:
                summary: Moves as a list
                value: { board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], moves: [down, right] }
              text:
                summary: Moves as text
                value: { board: 1 2 3/4 _ 6/7 5 8, moves: DR }
      responses:
        "200":
          description: What the moves do.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/VerifyAnswer" }
              example: { legal: true, solved: true, length: 2, cost: 2, notation: blank, metric: single, board: [[1, 2, 3], [4, 5, 6], [7, 8, 0]] }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /batch:
    post:
      operationId: batch
      tags: [Tools]
      summary: Solve many boards, or grade many games
      description: |
        Takes up to 32 MiB: JSON Lines, each a `SlidingRequest`; a table, with commas, semicolons or tabs;
        or boards as text, one on each line or as grids. A header names a table's columns. With none, an id
        may stand before the board, and labels after it. The first lines decide the layout, and a body that
        fits two is refused, as is a JSON list or one quoted JSON string. Query options are the defaults
        of every line. The whole body is read first. Lines wait for a worker rather than get 429,
        and a line's `timeout_ms` counts from its own start. After `--max-batch-time`, or when a
        shutdown's `--drain-timeout` has passed, the remaining lines get the error `not_run`.
      parameters:
        - $ref: "#/components/parameters/width"
        - $ref: "#/components/parameters/goal"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/algorithm"
        - $ref: "#/components/parameters/heuristic"
        - $ref: "#/components/parameters/weight"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/max_nodes"
        - $ref: "#/components/parameters/include_states"
        - $ref: "#/components/parameters/goal_mask"
        - $ref: "#/components/parameters/metric"
        - $ref: "#/components/parameters/include_compact"
        - $ref: "#/components/parameters/include_move_costs"
        - $ref: "#/components/parameters/max_solutions"
        - $ref: "#/components/parameters/known_solution"
        - $ref: "#/components/parameters/move_order"
        - $ref: "#/components/parameters/trace_length"
        - $ref: "#/components/parameters/max_depth"
        - $ref: "#/components/parameters/include_phases"
        - { name: board_from, in: query, description: "Where a row keeps its board.", schema: { $ref: "#/components/schemas/Place" } }
        - { name: goal_from, in: query, description: "Where it keeps its goal.", schema: { $ref: "#/components/schemas/Place" } }
        - { name: id_from, in: query, description: "Where it keeps its id.", schema: { $ref: "#/components/schemas/Place" } }
        - { name: verify, in: query, description: "Each row is a `VerifyRequest`, and gets a `BatchVerdict`.", schema: { type: boolean } }
        - { name: moves_from, in: query, description: "With `verify`: where a row keeps its moves.", schema: { $ref: "#/components/schemas/Place" } }
        - { name: pick, in: query, description: "With `verify`: as in `VerifyRequest`.", schema: { type: string, enum: [only, last] } }
        - { name: review, in: query, description: "With `verify`: as in `VerifyRequest`.", schema: { type: boolean } }
      requestBody:
        required: true
        content:
          # Text comes first: under a type with "json" in its name, tools put a string in quotes.
          text/plain:
            schema: { type: string }
            example: &batch |
              {"id": "a", "board": [[1,2],[0,3]]}
              {"id": "b", "board": [[1,2],[0,3]], "max_nodes": 0}
          application/x-ndjson:
            schema: { type: string }
            example: *batch
      responses:
        "200":
          description: One `BatchAnswer`, `BatchVerdict` or `BatchError` for each row, in order, as they are ready.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/x-ndjson:
              schema: { type: string }
              example: |
                {"line":1,"id":"a","status":"solved","solvable":true,"length":1,"cost":1,"optimal":true,"lower_bound":1,"nodes_expanded":1,"nodes_generated":2,"elapsed_ms":0.004,"algorithm":"idastar","heuristic":"linear_conflict","moves":["right"],"notation":"blank","metric":"single","board":[[1,2],[0,3]],"goal":[[1,2],[3,0]]}
                {"line":2,"id":"b","error":{"status":400,"title":"Bad Request","code":"invalid_option","detail":"max_nodes must be at least 1, but is 0","field":"max_nodes","mentions":[{"kind":"field","name":"max_nodes","start":0,"end":9}]}}
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /jobs:
    post:
      operationId: submitJob
      tags: [Jobs]
      summary: Start a proof that outlasts the connection
      description: |
        Takes what `/solve` takes, for a board of up to 25 cells with an exact goal, under the metric
        `single`, by `auto` or `idastar` with `pattern_db`. `timeout_ms` counts from now, up to
        `--max-job-time`, which is also its value if left out. An easy or unsolvable board is `done` at once.
        A `known_solution` may have up to 2,000 moves.
      parameters:
        - $ref: "#/components/parameters/width"
        - $ref: "#/components/parameters/goal"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/algorithm"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/max_nodes"
        - $ref: "#/components/parameters/include_states"
        - $ref: "#/components/parameters/include_compact"
        - $ref: "#/components/parameters/known_solution"
        - name: Idempotency-Key
          in: header
          description: A random text. The same request with the same key gives the same job, while that is stored.
          schema: { type: string }
        - name: X-Forwarded-Prefix
          in: header
          description: The prefix that a proxy has taken off the path. `Location` starts with it.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SlidingRequest" }
            example: { board: [[1, 2, 3], [4, 0, 6], [7, 5, 8]], algorithm: idastar }
          text/plain:
            schema: { type: string }
            example: "1 2 3\n4 _ 6\n7 8 5\n"
      responses:
        "202":
          description: The job is stored.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
            Location: { description: The job's path., required: true, schema: { type: string } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Job" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/SlowRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnsupportedEncoding" }
        "422":
          description: "`key_reused`: the `Idempotency-Key` is that of a job with another request."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "429": { $ref: "#/components/responses/Overloaded" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/job_id"
    get:
      operationId: getJob
      tags: [Jobs]
      summary: Read or follow a job
      description: |
        A stream's last event has the id `end`. An `EventSource` sends that back as `Last-Event-ID`
        when it connects again, and is stopped with a 204.
      responses:
        "200":
          description: The job, or with `Accept` the events of a solve until it ends.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Job" }
            text/event-stream:
              schema: { $ref: "#/components/schemas/Events" }
        "204":
          description: The stream's last event has been received already.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
        "404": { $ref: "#/components/responses/NoSuchJob" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteJob
      tags: [Jobs]
      summary: Stop and remove a job
      responses:
        "204":
          description: It is gone.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NoSuchJob" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /jobs/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/job_id"
    post:
      operationId: cancelJob
      tags: [Jobs]
      summary: Stop a job, and keep its best answer
      responses:
        "200":
          description: The job. One that had ended is unchanged.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Job" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NoSuchJob" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /healthz:
    get:
      operationId: health
      tags: [Operations]
      summary: Is the process alive?
      responses:
        "200": { $ref: "#/components/responses/Healthy" }

  /readyz:
    get:
      operationId: ready
      tags: [Operations]
      summary: Should requests come here?
      description: 200 once the cached tables that fit are loaded, and 503 while the server drains. Being busy never fails it.
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: metrics
      tags: [Operations]
      summary: Prometheus metrics
      responses:
        "200":
          description: The service's own series start with `slidesolver_`.
          content:
            text/plain:
              schema: { type: string }

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [Operations]
      summary: This description
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml: {}

  /openapi.json:
    get:
      operationId: openapiJson
      tags: [Operations]
      summary: This description, as JSON
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json:
              schema: { type: object, additionalProperties: true }

  /docs:
    get:
      operationId: docs
      tags: [Operations]
      summary: The API reference, which needs no network
      responses:
        "200": { $ref: "#/components/responses/Page" }

  /:
    get:
      operationId: page
      tags: [Operations]
      summary: A page to play puzzles and watch them solved
      responses:
        "200": { $ref: "#/components/responses/Page" }

components:
  headers:
    X-Request-Id:
      description: The id in the server's log. A request's own is kept if it has up to 128 letters, digits and `-_.:=`.
      required: true
      schema: { type: string }
    Retry-After:
      description: Seconds to wait.
      required: true
      schema: { type: integer }

  parameters:
    job_id: { name: id, in: path, required: true, description: "Whoever has a job's id may read, cancel and delete it.", schema: { type: string } }
    width: { name: width, in: query, schema: { $ref: "#/components/schemas/FlatWidth" } }
    goal: { name: goal, in: query, description: "A goal's name, or a board as text.", schema: { type: string } }
    notation: { name: notation, in: query, schema: { $ref: "#/components/schemas/MoveNotation" } }
    algorithm: { name: algorithm, in: query, schema: { $ref: "#/components/schemas/SearchAlgorithm" } }
    heuristic: { name: heuristic, in: query, schema: { $ref: "#/components/schemas/SearchHeuristic" } }
    weight: { name: weight, in: query, schema: { $ref: "#/components/schemas/SearchWeight" } }
    timeout_ms: { name: timeout_ms, in: query, schema: { $ref: "#/components/schemas/TimeLimit" } }
    max_nodes: { name: max_nodes, in: query, schema: { $ref: "#/components/schemas/NodeLimit" } }
    include_states: { name: include_states, in: query, schema: { $ref: "#/components/schemas/WithStates" } }
    goal_mask: { name: goal_mask, in: query, description: "A mask's name, or rows such as `111/100/100`.", schema: { type: string } }
    metric: { name: metric, in: query, schema: { $ref: "#/components/schemas/MoveMetric" } }
    include_compact: { name: include_compact, in: query, schema: { $ref: "#/components/schemas/WithCompact" } }
    include_move_costs: { name: include_move_costs, in: query, schema: { $ref: "#/components/schemas/WithMoveCosts" } }
    max_solutions: { name: max_solutions, in: query, schema: { $ref: "#/components/schemas/SolutionLimit" } }
    trace_length: { name: trace, in: query, schema: { $ref: "#/components/schemas/TraceLength" } }
    max_depth: { name: max_depth, in: query, schema: { $ref: "#/components/schemas/DepthLimit" } }
    include_phases: { name: include_phases, in: query, schema: { $ref: "#/components/schemas/WithPhases" } }
    known_solution: { name: known_solution, in: query, description: "Moves that solve the board, as in `R2D3`.", schema: { type: string } }
    move_order: { name: move_order, in: query, schema: { $ref: "#/components/schemas/OrderOfMoves" } }

  responses:
    Healthy:
      description: Yes.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Health" }
    Page:
      description: A page for a browser.
      content:
        text/html:
          schema: { type: string }
    BadRequest:
      description: "`invalid_json`, `invalid_board`, `invalid_option`, `unknown_field`, or `over_cap`, whose `detail` names the cap."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          example:
            { status: 400, title: Bad Request, code: invalid_option, detail: "max_nodes must be at least 1, but is 0", field: max_nodes,
              mentions: [{ kind: field, name: max_nodes, start: 0, end: 9 }] }
    Forbidden:
      description: "`cross_origin`: a browser on an origin that `--cors-origin` does not allow."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NoSuchJob:
      description: "`not_found`: there was no such job, or it has been removed."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    SlowRequest:
      description: "`slow_request`: the body stalled for 10 seconds, or came at less than 8 KiB a second."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooLarge:
      description: "`body_too_large`: over 1 MiB, or 32 MiB for `/verify`, `/batch` and a `/solve` with `known_solution`, as sent or once unpacked."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    UnsupportedEncoding:
      description: "`unsupported_encoding`: a `Content-Encoding` other than `gzip`."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Overloaded:
      description: "`overloaded`: the queue is full, the timeout passed in it, other requests hold the memory or the connections that this one needs, or there are too many jobs."
      headers:
        Retry-After: { $ref: "#/components/headers/Retry-After" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Internal:
      description: "`internal`: a bug, which cost this one request."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Unavailable:
      description: "`shutting_down`; from `/readyz` also `starting`; and from `/jobs` also `jobs_unavailable`, when the database is missing, down or full."
      headers:
        Retry-After: { $ref: "#/components/headers/Retry-After" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Board:
      description: The rows of a rectangle of up to 10,000 cells, with 0 for the blank.
      type: array
      items:
        type: array
        items: { type: integer }
      examples: [[[1, 2, 3], [4, 0, 6], [7, 5, 8]]]
    FlatBoard:
      description: The cells, row after row. The board is square unless `width` says otherwise.
      type: array
      items: { type: integer }
      examples: [[1, 2, 3, 4, 0, 6, 7, 5, 8]]
    TextBoard:
      description: |
        Rows on lines or between `/`: plain, CSV, a table, or pasted from a program. Two tables
        around `==>` are the start and the goal.
      type: string
      pattern: "[0-9]" # which tells it from a goal's name
      examples: [1 2 3/4 _ 6/7 5 8, "812043765", "0xfe169b4c0a73d852"]
    GivenBoard:
      description: |
        A board in any form. The server also takes a numeric string for a cell, and for the blank
        `null`, an empty string, `_`, `x`, `-`, `.`, `*`, `#`, `-1`, `b`, `e`, or on a square board
        with no other blank, the number of cells. Text may hold the goal too.
      x-go-type: Board # Go has no unions, so its clients send rows
      oneOf:
        - $ref: "#/components/schemas/Board"
        - $ref: "#/components/schemas/FlatBoard"
        - $ref: "#/components/schemas/TextBoard"
    GivenMoves:
      description: |
        A list, or text such as `ULDR`, `R2D3`, `↑←` or `1. up 2. left`. Of prose, only a marked answer is read: a tag, a box, a fence or `Final answer:`.
        At most 4,000,000 moves once expanded.
      x-go-type: "[]string"
      oneOf:
        - { type: array, items: { type: string } }
        - { type: string }
    GoalName:
      description: "`spiral` (also `snail`) runs clockwise from the top left, with the blank last."
      type: string
      enum: [blank_last, blank_first, spiral]
    Target:
      description: |
        A named goal, or any board; a flat one takes the board's shape. Left out, it is `blank_last`.
        With a board, both may hold any positive numbers, if they hold the same. Equal tiles may change places.
      oneOf:
        - $ref: "#/components/schemas/GoalName"
        - $ref: "#/components/schemas/Board"
        - $ref: "#/components/schemas/FlatBoard"
        - $ref: "#/components/schemas/TextBoard"
    FlatWidth:
      description: The columns of a flat board. Left out, the board is square.
      type: integer
      minimum: 1
      maximum: 10000
    MoveNotation:
      description: "`blank` (if left out): the way the blank moves. `tile`: the way the tile slides. `number`: the tile's number, as a string."
      type: string
      enum: [blank, tile, number]
    SearchAlgorithm:
      description: |
        An option that the algorithm cannot use is refused.

        - `auto` (if left out): proven optimal where time allows, else the shortest found
        - `astar` (`a*`), `idastar` (`ida*`): optimal
        - `bfs`: fewest moves
        - `ucs`, `ids`: optimal; `astar` and `idastar` with the heuristic `none`
        - `best_first` (`greedy`, `gbfs`), `dfs`: a solution
        - `beam`: a short solution of a large sliding board, with no attempt at a proof
        - `construct`: a solution of a sliding board, built a line at a time with no search
      type: string
      enum: [auto, astar, idastar, best_first, bfs, dfs, beam, construct, ucs, ids, gbfs]
    SearchHeuristic:
      description: |
        Left out, it is the strongest for the puzzle and shape. Each puzzle takes `none`.

        - Sliding: `misplaced` (`hamming`), `manhattan`, `reversals`, `linear_conflict`, and `pattern_db` up to 25 cells, or 36 with a mask or equal tiles
        - Missionaries: `crossings`, the crossings left if the rule is ignored
        - Black and white: `inversions`, the pairs with a B left of a W
      type: string
      enum: [none, misplaced, manhattan, reversals, linear_conflict, pattern_db, crossings, inversions, hamming]
    SearchWeight:
      description: |
        For `astar` and `idastar`, the cost is at most weight x optimal. `auto` and `beam` stop as soon as
        `cost` is at most weight x `lower_bound`. Left out, it is 1.
      type: number
      format: double
      minimum: 1
      maximum: 1000
    TimeLimit:
      description: |
        Milliseconds from the request's arrival, queue wait included, up to `--max-timeout`.
        Left out, it is 10,000, or 1,000 for `auto` and `beam` above 16 cells.
        Moves that take longer to read than a timeout that is set, or than 10,000, get `over_cap`.
      type: integer
      minimum: 1
    NodeLimit:
      description: The most nodes to expand. Left out, it is the server's `--max-nodes`.
      type: integer
      format: int64
      minimum: 1
    WithStates:
      description: Also return `states`. Past 1,000,000 cells in all they are left out, and `message` says so.
      type: boolean
    GivenMask:
      description: |
        The cells that must match the goal: rows of 1 and 0, or `first_row`, `first_column` or `fringe`
        (both). Other cells may end up holding anything. Left out, every cell counts.
      oneOf:
        - { type: string, examples: [first_row] }
        - $ref: "#/components/schemas/MaskRows"
    MaskRows:
      type: array
      items:
        type: array
        items: { type: integer, minimum: 0, maximum: 1 }
    MoveMetric:
      description: "`single` (`stm`; if left out): each step of a tile costs 1. `multi` (`mtm`): a slide of any number of tiles along one line costs 1."
      type: string
      enum: [single, multi, stm, mtm]
    WithCompact:
      description: Also return `compact`.
      type: boolean
    WithMoveCosts:
      description: Also return `move_costs`. They get half of the limits, and whatever the solution leaves.
      type: boolean
    SolutionLimit:
      description: Also return `solution_count`, and up to so many `solutions`.
      type: integer
      minimum: 0
      maximum: 10000
    TraceLength:
      description: Also return `trace`, with the first so many expansions. It needs a textbook search as the `algorithm`.
      type: integer
      minimum: 1
      maximum: 500
    DepthLimit:
      description: For `dfs`. No path has more moves. If that hides every solution, `stopped_by` is `max_depth`.
      type: integer
      minimum: 0
    WithPhases:
      description: Also return `phases`.
      type: boolean
    GivenSolution:
      description: |
        Moves that solve the board, in any form that `/verify` reads, under the request's `notation`. The
        answer never costs more. If nothing beats them, its `algorithm` is `given`.
      oneOf:
        - type: string
        - type: array
          items: { type: string }
    OrderOfMoves:
      description: For a textbook search, the order in which the blank's moves are tried, as in `ULRD`. Left out, it is `URDL`.
      type: string
    CallerID:
      description: Any JSON value. `/batch` sends it back; other routes ignore it.
    Rule:
      description: |
        `converted` (if left out): missionaries never outnumber cannibals where there are any cannibals.
        `eaten`: the reverse.
      type: string
      enum: [converted, eaten]

    SlidingRequest:
      type: object
      required: [board]
      properties:
        board: { $ref: "#/components/schemas/GivenBoard" }
        width: { $ref: "#/components/schemas/FlatWidth" }
        goal: { $ref: "#/components/schemas/Target" }
        notation: { $ref: "#/components/schemas/MoveNotation" }
        algorithm: { $ref: "#/components/schemas/SearchAlgorithm" }
        heuristic: { $ref: "#/components/schemas/SearchHeuristic" }
        weight: { $ref: "#/components/schemas/SearchWeight" }
        timeout_ms: { $ref: "#/components/schemas/TimeLimit" }
        max_nodes: { $ref: "#/components/schemas/NodeLimit" }
        include_states: { $ref: "#/components/schemas/WithStates" }
        goal_mask: { $ref: "#/components/schemas/GivenMask" }
        metric: { $ref: "#/components/schemas/MoveMetric" }
        include_compact: { $ref: "#/components/schemas/WithCompact" }
        include_move_costs: { $ref: "#/components/schemas/WithMoveCosts" }
        max_solutions: { $ref: "#/components/schemas/SolutionLimit" }
        known_solution: { $ref: "#/components/schemas/GivenSolution" }
        move_order: { $ref: "#/components/schemas/OrderOfMoves" }
        trace: { $ref: "#/components/schemas/TraceLength" }
        max_depth: { $ref: "#/components/schemas/DepthLimit" }
        include_phases: { $ref: "#/components/schemas/WithPhases" }
        id: { $ref: "#/components/schemas/CallerID" }
        distance: { type: integer, description: "Ignored, so that a board from `/generate` can be sent as it is." }
        sampler: { type: string, description: Ignored likewise. }
    MissionariesRequest:
      type: object
      properties:
        missionaries: { type: integer, minimum: 0, maximum: 1000, description: "Left out, it is 3." }
        cannibals: { type: integer, minimum: 0, maximum: 1000, description: "Left out, it is 3." }
        boat: { type: integer, minimum: 1, maximum: 100, description: "Seats. Left out, it is 2." }
        rule: { $ref: "#/components/schemas/Rule" }
        algorithm: { $ref: "#/components/schemas/SearchAlgorithm" }
        heuristic: { $ref: "#/components/schemas/SearchHeuristic" }
        weight: { $ref: "#/components/schemas/SearchWeight" }
        timeout_ms: { $ref: "#/components/schemas/TimeLimit" }
        max_nodes: { $ref: "#/components/schemas/NodeLimit" }
        include_states: { $ref: "#/components/schemas/WithStates" }
        trace: { $ref: "#/components/schemas/TraceLength" }
        max_depth: { $ref: "#/components/schemas/DepthLimit" }
        include_phases: { $ref: "#/components/schemas/WithPhases" }
    BlackWhiteRequest:
      type: object
      properties:
        board: { type: string, description: "Up to 64 cells of `B`, `W` and one `_`. Left out, it is `BBB_WWW`." }
        algorithm: { $ref: "#/components/schemas/SearchAlgorithm" }
        heuristic: { $ref: "#/components/schemas/SearchHeuristic" }
        weight: { $ref: "#/components/schemas/SearchWeight" }
        timeout_ms: { $ref: "#/components/schemas/TimeLimit" }
        max_nodes: { $ref: "#/components/schemas/NodeLimit" }
        include_states: { $ref: "#/components/schemas/WithStates" }
        trace: { $ref: "#/components/schemas/TraceLength" }
        max_depth: { $ref: "#/components/schemas/DepthLimit" }
        include_phases: { $ref: "#/components/schemas/WithPhases" }
    GenerateRequest:
      type: object
      properties:
        width: { type: integer, minimum: 1, description: "Left out, it is that of a `goal` board, else `height`, else 4." }
        height: { type: integer, minimum: 1, description: "Left out, it is that of a `goal` board, else `width`, else 4." }
        count: { type: integer, minimum: 1, description: "Count x cells is at most 2,000,000. Left out, it is 1." }
        seed: { type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: "Left out, it is random." }
        goal: { $ref: "#/components/schemas/Target" }
        blank_at_goal: { type: boolean, description: Keep the blank in its goal cell. }
        solvable: { type: boolean, description: "`false` draws from the boards that cannot reach the goal." }
        distance: { type: integer, minimum: 0, description: Draw boards whose optimal solution costs exactly this much. }
        max_distance: { type: integer, minimum: 0, description: "Draw from all boards whose cost is from `distance`, or 0, up to this." }
        distinct: { type: boolean, description: "No board twice. If too few exist, the answer has them all, and says so." }
        metric: { $ref: "#/components/schemas/MoveMetric" }
        timeout_ms: { $ref: "#/components/schemas/TimeLimit" }
        max_nodes: { $ref: "#/components/schemas/NodeLimit" }
    VerifyRequest:
      type: object
      required: [board, moves]
      properties:
        board: { $ref: "#/components/schemas/GivenBoard" }
        width: { $ref: "#/components/schemas/FlatWidth" }
        goal: { $ref: "#/components/schemas/Target" }
        notation: { $ref: "#/components/schemas/MoveNotation" }
        goal_mask: { $ref: "#/components/schemas/GivenMask" }
        metric: { $ref: "#/components/schemas/MoveMetric" }
        moves: { $ref: "#/components/schemas/GivenMoves" }
        pick: { type: string, enum: [only, last], description: "Where a text has marked answers that differ, `only` refuses it, and `last` reads the last. Left out, it is `only`." }
        review: { type: boolean, description: "Also return `review`, for up to 100,000 moves. It is proven within the two limits." }
        timeout_ms: { $ref: "#/components/schemas/TimeLimit" }
        max_nodes: { $ref: "#/components/schemas/NodeLimit" }
        include_states: { $ref: "#/components/schemas/WithStates" }

    Status:
      description: "`limit_reached` means that the search stopped with no solution."
      type: string
      enum: [solved, unsolvable, limit_reached]
    StoppedBy:
      description: |
        What ended the search early: `timeout`, `max_nodes`, `memory`, `shutdown`, `max_depth`, or `max_moves` when the
        solution would be longer than an answer may be. A best-so-far answer is still `solved`.
      type: string
      examples: [timeout]
    Answer:
      description: What the answers of all three puzzles share.
      type: object
      required: [status, moves, optimal, nodes_expanded, nodes_generated, elapsed_ms, algorithm, heuristic]
      properties:
        status: { $ref: "#/components/schemas/Status" }
        solvable: { type: boolean, description: Always there for a sliding puzzle. Absent where a search stopped before it could tell. }
        moves:
          description: |
            Empty unless solved, and at most 4,000,000. A sliding move follows `notation`. A crossing
            is the boat's load, as in `1M1C`. A hop is `FROM>TO`, with cells counted from 0.
          type: array
          items: { type: string }
        length: { type: integer, description: "The number of moves, when solved." }
        cost: { type: integer, description: "Their total cost, when solved." }
        lower_bound: { type: integer, description: It is proven that no solution costs less. Absent when unsolvable. }
        optimal: { type: boolean, description: True exactly when `cost` equals `lower_bound`. }
        stopped_by: { $ref: "#/components/schemas/StoppedBy" }
        nodes_expanded: { type: integer, format: int64, description: "Times that a state's successors were made, over all passes and threads." }
        nodes_generated: { type: integer, format: int64, description: "Successors made, without the move that undoes the last." }
        elapsed_ms: { type: number, format: double, description: "Time spent solving, to the microsecond, without queue wait." }
        algorithm:
          description: |
            The search that proved the moves optimal, or else found them; never `auto`. Besides the names of a request, it may
            be `given` (the `known_solution`) or `narrow_astar` (A* with a capped width).
          type: string
        heuristic: { type: string, description: "That search's own. The beam's is `learned`." }
        message: { type: string, description: "A sentence for a person, where the outcome needs one." }
        mentions: { $ref: "#/components/schemas/Mentions" }
        max_frontier: { type: integer, description: "From `dfs`, `bfs`, `best_first`, `astar` and `ucs`: the most states that were open at once." }
        trace: { $ref: "#/components/schemas/Trace" }
        phases:
          description: If asked for, what ran, in order. Past 1,000 entries, the last takes in the rest.
          type: array
          items: { $ref: "#/components/schemas/Phase" }
    Phase:
      description: One search, one turn of the proof, or one iteration of IDA*. Its bounds are those after it.
      type: object
      required: [algorithm, heuristic, nodes_expanded, nodes_generated, elapsed_ms, lower_bound]
      properties:
        algorithm: { type: string }
        heuristic: { type: string }
        threshold: { type: integer, description: Of an iteration of IDA*. One that was paused has several entries. }
        nodes_expanded: { type: integer, format: int64 }
        nodes_generated: { type: integer, format: int64 }
        elapsed_ms: { type: number, format: double }
        lower_bound: { type: integer }
        best_cost: { type: integer, description: Absent while there is no solution. }
    Trace:
      description: The first expansions of the search. Numbers index `nodes`, whose first is the start.
      type: object
      required: [nodes, steps]
      properties:
        nodes:
          type: array
          items: { $ref: "#/components/schemas/TraceNode" }
        steps:
          type: array
          items: { $ref: "#/components/schemas/TraceStep" }
    TraceNode:
      type: object
      required: [state, g, h]
      properties:
        parent: { type: integer, description: Absent for the start. }
        move: { type: string, description: From the parent. }
        steps: { type: integer, description: "The tiles that slid, if more than one did." }
        state: { description: In the form of the puzzle's `states`. }
        g: { type: integer, description: The cost of the path to it. }
        h: { type: integer, description: "The heuristic's estimate, or 0 if the search has none." }
    TraceStep:
      type: object
      required: [expanded, open]
      properties:
        expanded: { type: integer }
        open:
          description: The open list after that expansion, in the order in which it would be taken.
          type: array
          items: { type: integer }
    MoveCost:
      type: object
      required: [move, steps, cost, lower_bound]
      properties:
        move: { type: string, description: In the answer's notation. }
        steps: { type: integer, description: Above 1 only under `multi`. }
        cost: { type: integer, description: "That of the cheapest solution found that starts with this move, the move included." }
        lower_bound: { type: integer, description: It is proven that none of them costs less. }
    SlidingAnswer:
      allOf:
        - $ref: "#/components/schemas/Answer"
        - type: object
          required: [notation, board, goal]
          properties:
            notation: { type: string, description: The one that `moves` is in. }
            board: { $ref: "#/components/schemas/Board" }
            goal: { $ref: "#/components/schemas/Board" }
            goal_mask: { $ref: "#/components/schemas/MaskRows" }
            metric: { type: string, description: "The one that `cost`, `lower_bound` and `optimal` are in. `moves` and `length` are always single steps." }
            compact: { type: string, description: "If asked for, the moves as one string, as in `R2D3LU`; under `number`, the tiles to tap." }
            move_costs:
              description: If asked for, an entry for each legal first move.
              type: array
              items: { $ref: "#/components/schemas/MoveCost" }
            solution_count: { type: integer, format: int64, description: "If asked for, the exact number of optimal solutions. Absent unless the count was finished." }
            solutions:
              description: If asked for, different optimal solutions, each a list like `moves`.
              type: array
              items: { type: array, items: { type: string } }
            solvable_for:
              description: When unsolvable, the named goals that the board can reach.
              type: array
              items: { type: string }
            states:
              description: If asked for, the start and the board after each move.
              type: array
              items: { $ref: "#/components/schemas/Board" }
    MissionariesAnswer:
      allOf:
        - $ref: "#/components/schemas/Answer"
        - type: object
          required: [missionaries, cannibals, boat, rule]
          properties:
            missionaries: { type: integer }
            cannibals: { type: integer }
            boat: { type: integer }
            rule: { type: string }
            states:
              description: If asked for, the start and the state after each crossing.
              type: array
              items: { $ref: "#/components/schemas/RiverState" }
    RiverState:
      description: Who is on the near bank, and where the boat lies.
      type: object
      required: [missionaries, cannibals, boat]
      properties:
        missionaries: { type: integer }
        cannibals: { type: integer }
        boat: { type: string, enum: [near, far] }
    BlackWhiteAnswer:
      allOf:
        - $ref: "#/components/schemas/Answer"
        - type: object
          required: [board]
          properties:
            board: { type: string }
            states:
              description: If asked for, the start and the row after each move.
              type: array
              items: { type: string }
    GenerateAnswer:
      type: object
      required: [seed, goal, boards]
      properties:
        seed: { type: integer, format: int64 }
        goal: { $ref: "#/components/schemas/Board" }
        boards:
          type: array
          items: { $ref: "#/components/schemas/GeneratedBoard" }
        stopped_by: { $ref: "#/components/schemas/StoppedBy" }
        message: { type: string }
        mentions: { $ref: "#/components/schemas/Mentions" }
    GeneratedBoard:
      type: object
      required: [board]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        distance: { type: integer, description: If one was asked for. }
        sampler:
          description: |
            How a board at a distance was drawn. `uniform`: each is equally likely. `walk`: by a random walk that is
            proven to be a shortest path. `guided`: by a walk that seeks a high estimate, so it is easy for its distance.
          type: string
    VerifyAnswer:
      type: object
      required: [legal, solved, length, notation, board]
      properties:
        legal: { type: boolean, description: Every move could be made. }
        solved: { type: boolean, description: "Every move could be made, and the last ends on the goal." }
        length: { type: integer, description: The moves that were made. }
        first_illegal_move: { type: integer, description: "Where the replay stopped, counting from 0." }
        cost: { type: integer, description: Theirs in the metric. }
        metric: { type: string }
        review: { $ref: "#/components/schemas/Review" }
        stopped_by: { $ref: "#/components/schemas/StoppedBy" }
        notation: { type: string, description: "The one that the moves were read under." }
        board: { $ref: "#/components/schemas/Board" }
        message:
          description: Names an illegal move and the reason, and says so if the moves solve the board only under another notation.
          type: string
        mentions: { $ref: "#/components/schemas/Mentions" }
        states:
          description: If asked for, the start and the board after each move that was made.
          type: array
          items: { $ref: "#/components/schemas/Board" }
    Review:
      type: object
      required: [distances, mistakes]
      properties:
        distances:
          description: The distance to the goal before any step and after each, or `null` where it is not proven.
          type: array
          items: { type: [integer, "null"] }
        mistakes:
          description: The steps, counted from 0, that are proven to lie on no shortest path. Under `multi` a slide is judged whole.
          type: array
          items: { type: integer }
    Place:
      description: |
        A column's name or its number from 1, a range `FIRST:LAST` of either, or a JSON key with dots, as in
        `details.start`. In a key, a list's items count from 0. With any such field, unknown keys go to `extra`.
      type: string
    BatchLine:
      type: object
      required: [line]
      properties:
        line: { type: integer, description: "Counts from 1, empty lines included." }
        id: { $ref: "#/components/schemas/CallerID" }
        extra:
          description: The row's other columns as text, or its other top-level keys as they came.
          type: object
          additionalProperties: true
    BatchVerdict:
      allOf:
        - $ref: "#/components/schemas/BatchLine"
        - $ref: "#/components/schemas/VerifyAnswer"
    BatchAnswer:
      allOf:
        - $ref: "#/components/schemas/BatchLine"
        - $ref: "#/components/schemas/SlidingAnswer"
    BatchError:
      allOf:
        - $ref: "#/components/schemas/BatchLine"
        - type: object
          required: [error]
          properties:
            error: { $ref: "#/components/schemas/Problem" }
    Drawing:
      description: Each step with the move that led to it, then the totals; or why there is no solution.
      type: string
    Events:
      description: |
        `progress` events, each a `Progress`, at least every second; then one `result` event with
        the JSON answer. A failure after the stream has begun, such as a timeout in the queue, is
        one `error` event with a `Problem`, in place of `result`.
      type: string
      examples:
        - "event: progress\ndata: {\"nodes_expanded\":5120,\"lower_bound\":88,\"best_cost\":104,\"elapsed_ms\":200.3}\n\n"
    Progress:
      type: object
      required: [nodes_expanded, lower_bound, elapsed_ms]
      properties:
        nodes_expanded: { type: integer, format: int64 }
        lower_bound: { type: integer }
        best_cost: { type: integer, description: Absent until a solution has been found. }
        worker_ms: { type: integer, format: int64, description: "For a job, its time on workers, over all replicas." }
        iteration_done: { type: number, format: double, description: "For a running job, an estimate from 0 to 1 of how much of the search at `lower_bound` is done." }
        elapsed_ms: { type: number, format: double }
    Job:
      type: object
      required: [id, state, progress]
      properties:
        id: { type: string }
        tag: { description: "The request's `id`, as it was sent, if it had one. It may have up to 4 KiB." }
        state:
          description: "`done` is proven, unsolvable, or at a limit, as `answer` tells. `failed` is a bug."
          type: string
          enum: [running, done, cancelled, failed]
        progress: { $ref: "#/components/schemas/Progress" }
        answer: { $ref: "#/components/schemas/SlidingAnswer" }
    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, description: "`ok`." }
    Problem:
      description: RFC 9457. An unknown path gets 404 `not_found`, and a wrong method 405 `method_not_allowed` with `Allow`.
      type: object
      required: [status, title, code, detail]
      properties:
        status: { type: integer }
        title: { type: string }
        code:
          description: |
            `invalid_json`, `invalid_board`, `invalid_option`, `unknown_field`, `over_cap`, `cross_origin`,
            `not_found`, `method_not_allowed`, `slow_request`, `body_too_large`, `unsupported_encoding`,
            `overloaded`, `internal`, `shutting_down`, `starting`, `key_reused`, `jobs_unavailable`, or in a batch `not_run`.
          type: string
        detail: { type: string, description: "The cause, for a person." }
        field: { type: string, description: "The field or query parameter at fault, if one is." }
        mentions: { $ref: "#/components/schemas/Mentions" }
    Mentions:
      description: Where `message` or `detail` uses the API's names, in order, so that a client can put in its own labels.
      type: array
      items: { $ref: "#/components/schemas/Mention" }
    Mention:
      type: object
      required: [kind, name, start, end]
      properties:
        kind: { type: string, description: "`field`, `value` (one of a field's choices), `route`, or `noun` (`body`, `server` or `--memory`)." }
        name: { type: string }
        start: { type: integer, description: "The first code point of the words that stand for it, from 0." }
        end: { type: integer, description: The first code point after them. }
