use super::*;
use crate::moves::{Actions, Letters};

/// The moves as `r`, `~r` for a walk, `4` and `4r`; or `?`.
fn found(notation: Notation<'_>, reply: &str) -> String {
    let spell = |written| match written {
        Move::Go(way) => way.letter().to_string(),
        Move::Walk(way) => format!("~{}", way.letter()),
        Move::Planned(planned) => planned.direction.letter().to_string(),
        Move::Tile(tile) => format!("{tile} "),
        Move::Slide(tile, way) => format!("{tile}{} ", way.letter()),
    };
    let Ok(answer) = notation.find(reply) else {
        return "?".into();
    };
    String::from_iter(answer.into_moves().map(spell))
        .trim_end()
        .into()
}

#[track_caller]
fn assert_all(notation: Notation<'_>, wanted: &str, replies: &[&str]) {
    let wrong = replies
        .iter()
        .filter(|reply| found(notation, reply) != wanted);
    let wrong = Vec::from_iter(wrong.map(|reply| format!("{reply:?}: {:?}", notation.find(reply))));
    assert!(wrong.is_empty(), "not {wanted}:\n{}", wrong.join("\n"));
}

#[track_caller]
fn sokoban(wanted: &str, replies: &[&str]) {
    assert_all(Notation::sokoban(None), wanted, replies);
}

#[track_caller]
fn tiles(wanted: &str, replies: &[&str]) {
    assert_all(Notation::tiles(None, Letters::Tile), wanted, replies);
}

#[test]
fn bare_moves_are_read_in_any_dress() {
    sokoban(
        "rru",
        &[
            "RRU",
            "rrU.",
            " r r u \n",
            "**RRU**",
            "`RRU`",
            "\"RRU\"",
            "R-R-U",
            "> RRU",
            "#### RRU",
            "RR\nU",
            "Right, right, up.",
            "Right || Right || Up",
            "Right. Right. Up.",
            "right\r\nright\r\nup\r\n",
            "['R', 'R', 'U']",
            "[\n  \"right\",\n  \"right\",\n  \"up\"\n]",
            "→→↑",
            "Right → Right → Up",
            "R => R => U",
            "1. Right\n2. Right\n3. Up",
            "1. right 2. right 3. up",
            "- right\n- right\n- up",
            "1. **Right**\n\n2. **Right**\n\n3. **Up**",
            "Step 1: Move right\nStep 2: Push right\nStep 3: Push up",
            "Move: right\nMove: right\nMove: up",
            "Move right twice, then up.",
            "Go two steps to the right and one step up",
            "R2 U",
            "2R U",
            "right x2 up",
            "Rx2, U",
            "right (2 steps), up (1 step)",
            "RRU<|im_end|>",
            "RRU</s>",
            "RRU ✅",
            "RRU (3 moves)",
            "RRU (4 moves)",
            "R, R, U (3 moves)",
            "RRU (right, right, up)",
            "R (right), R (right), U (up)",
            "Right (walk), Right (push the box), Up (onto the goal)",
            "1. Right - walk to the box\n2. Right: the box goes right\n3. Up → done",
            "[{\"move\": \"right\"}, {\"move\": \"right\"}, {\"move\": \"up\"}]",
            "(move player-01 pos-2-3 pos-3-3 dir-right)\n(move player-01 pos-3-3 pos-4-3 dir-right)\n(move player-01 pos-4-3 pos-4-2 dir-up)",
        ],
    );
    sokoban("", &["[]", "{\"solution\": []}"]);
}

#[test]
fn thinking_is_skipped() {
    sokoban(
        "rru",
        &[
            "<think>Answer: LL</think>RRU",
            "Answer: LL?</think>\n\nRRU",
            "<thinking><answer>L</answer></thinking> RRU",
            "<answer>RRU</answer><think>or <answer>L</answer></think>",
            "[THINK]\\boxed{L}[/THINK]RRU",
            "<think>Left is a wall. <answer>RRU</answer>",
            "<|begin_of_thought|>L<|end_of_thought|><|begin_of_solution|>RRU<|end_of_solution|>",
            "<|channel|>analysis<|message|>Answer: L<|end|><|start|>assistant<|channel|>final<|message|>RRU<|return|>",
        ],
    );
    sokoban(
        "?",
        &[
            "<think>Answer: RRU",
            "<think><answer>RRU</answer> or perhaps",
            "<think>RRU</think>",
            "<think>RRU</think>I give up.",
        ],
    );
}

#[test]
fn each_kind_of_mark_is_read() {
    sokoban(
        "rru",
        &[
            "Down is blocked. <answer> RRU </answer> Done.",
            "<ANSWER>\nright\nright\nup\n</ANSWER>",
            "[ANSWER]RRU[/ANSWER]",
            "I put it in <answer> tags: <answer>RRU</answer>",
            "<answer>RRU</answer>, in <answer></answer> tags as asked.",
            "So:\n<answer>RRU",
            "So:\n\nanswer>RRU</answer>",
            "<answer>The moves are R, R, U.</answer>",
            "<answer>```\nRRU\n```</answer>",
            "<moves><move>R</move><move>R</move><move>U</move></moves>",
            "<|begin_of_box|>RRU<|end_of_box|>",
            "$\\boxed{RRU}$",
            "The final answer is $\\boxed{\\text{R, R, U}}$. I hope it is correct.",
            "\\[\n\\boxed{R \\to R \\to U}\n\\]",
            "\\boxed{\\rightarrow\\rightarrow\\uparrow}",
            "\\boxed{R^2 U}",
            "\\boxed{\\text{Answer: } RRU}",
            "```\nRRU\n```",
            "Here:\n```text\nR R U\n```\nGood luck!",
            "```lurd\nrrU\n```",
            "```RRU```",
            "```python\nmoves = ['R', 'R', 'U']\n```",
            "```\nright # to the box\nright // push\nup\n```",
            "```\nRRU\n```\nThe board is then:\n```\n#####\n# @*#\n#####\n```",
            "{\"moves\": [\"right\", \"right\", \"up\"]}",
            "```json\n{\n \"reasoning\": \"Answer: L\",\n \"solution\": \"RRU\",\n \"moves\": 3\n}\n```",
            "{'final_answer': 'RRU', 'why': 'Moves: L'}",
            "{\"role\": \"assistant\", \"content\": \"Hm.\\nAnswer: RRU\"}",
            "{\"answer\": {\"moves\": \"RRU\"}}",
            "{\"moves\": [{\"direction\": \"R\"}, {\"direction\": \"R\"}, {\"direction\": \"U\"}]}",
            "Answer: RRU",
            "**Final Answer:** RRU",
            "**Answer**: `RRU`.",
            "## Solution\n\nRRU\n\n## Why\nThe box goes up.",
            "Answer (LURD): rrU",
            "Left is a wall, so the answer is right, right, up.",
            "The solution is **RRU**, which pushes the box up.",
            "The answer is as follows:\nRRU",
            "Answer: RRU. This pushes the box up.",
            "The optimal move sequence is RRU in 3 moves.",
            "Sequence of moves: R, R, U\nTotal moves: 3",
            "Moves:\n1. Right\n2. Right\n3. Up\n\nThat wins.",
            "Answer:\nThe box has to go up.\n\nRRU",
            "Answer: RRU\n1. R: walk\n2. R: walk\n3. U: push",
            "Answer: RRU\nI hope the answer is right.",
            "Answer: RRU\n\nLet me check my answer:\nThe box is on the goal.",
            "Answer: RRU\nMoves: 3",
            "Answer: RRU\nDone",
            "Answer: RRU, I think.",
            "Answer: [\n\"R\",\n\"R\",\n\"U\"\n]",
            "答案：RRU",
        ],
    );
    sokoban(
        "u",
        &[
            "thought: Left is a wall.\nmove: up",
            "move: up, thought: the box must go left later",
            "Answer: up",
            "<action>Up</action>",
        ],
    );
}

#[test]
fn the_last_mark_counts() {
    sokoban(
        "rru",
        &[
            "Answer: L\nWait, that is wrong.\nAnswer: RRU",
            "Answer: L\nAnswer: RRU",
            "Answer: L. No, the answer is RRU.",
            "<answer>L</answer> No: <answer>RRU</answer>",
            "\\boxed{L} fails, so\nFinal answer: RRU",
            "Answer: L\nCorrected:\n```\nRRU\n```",
            "Moves: L\nThat fails. The correct solution is RRU.",
            "<answer>RRU</answer>\nThat is not the same as\nLLD",
        ],
    );
    sokoban(
        "?",
        &[
            "Answer: RRU\nWait.\nAnswer: I do not know",
            "<answer>RRU</answer><answer>INVALID</answer>",
            "Moves: RRU\nNo.\nMoves: RRXU",
            "Answer: RRU. No, the answer is that it is unsolvable.",
            "Answer: LL\nWait, that is wrong. It should be:\nRRU",
        ],
    );
}

#[test]
fn unmarked_moves_close_a_reply() {
    sokoban(
        "rru",
        &[
            "Left is a wall.\n\nRRU",
            "I think so. Right, right, up.",
            "The box must go up, so: right, right, up",
            "I would play RRU.",
            "So, rru",
            "moves = R R U",
            "We get **right, right, up**.",
            "Here is the sequence of moves that wins:\n\nR, R, U\n\nThis pushes the box up onto the goal.",
            "RRU\n\nThe player walks right and pushes the box up.",
            "1. Walk right to the box.\n2. Push it up.\n\nRRU",
            "1. Right\n2. Right\n3. Up\n\nRRU",
            "The sequence that solves the puzzle is right, right, up.",
            "Box A: RR\nBox B: U\nCombined: RRU",
            "- R (walk)\n- R (walk)\n- U (push)\n\nRRU",
            "After trying all possible moves:\n\nRRU",
            "######\n#@ $.#\n######\nRRU",
            "Here it is: right,\nright,\nup",
        ],
    );
}

#[test]
fn prose_is_not_moves() {
    sokoban(
        "?",
        &[
            "",
            " \n",
            "No idea.",
            "Directions: U = up, R = right",
            "I gave up.",
            "That looks right",
            "Nothing is left.",
            "Is that so? Right.",
            "This is dull.",
            "The answer is right.",
            "The box must go **right**.",
            "I cannot move left, up, down",
            "Available moves: up, down, left, right",
            "The moves are U, D, L, R.",
            "You answer with U, D, L, R",
            "For example: RRU",
            "Let me try: RRU",
            "If the answer is RRU, the box is stuck.",
            "Is it RRU?",
            "Moves are written in LURD",
            "Options:\n- left\n- up",
            "RRU\n\nNo, that fails.",
            "```\n#####\n#@$.#\n#####\n```",
            "42",
            "---",
            "-->",
            "```python\ndef solve():\n    moves = ['U', 'D', 'L', 'R']\n    path = []\n```",
            "Push the box right until it is on the goal.",
        ],
    );
}

#[test]
fn what_is_in_doubt_is_not_read() {
    sokoban(
        "?",
        &[
            "Answer: RR or RU",
            "Answer: right, jump, up",
            "<answer>RRSU</answer>",
            "Answer: R, R, ...",
            "right\njump\nup",
            "Answer:\nright\njump\nup",
            "Answer: Right. Then push the box up.",
            "Walk to the box. Then right, up.",
            "Move right to the box. Push up twice.",
            "Answer: right to the box, then up",
            "Solution:\n1. Right\n2. Walk round the box\n3. Up",
            "1. Walk to the box\n2. Right\n3. Up",
            "- walk to the box\n- right\n- up",
            "Solution:\n1. Right\n```\n# @$.#\n```\n2. Right\n```\n#  @*#\n```",
            "Action: right\nNow I am at the box.\nAction: up",
            "Box A: RR\nBox B: UU",
            "<answer>RR</answer> or <answer>UU</answer>",
            "Solution: RR\n\nRRU",
            "RR\n\nUU",
            "First:\n```\nRR\n```\nThen:\n```\nUU\n```",
            "\\boxed{R}, \\boxed{U}",
            "\\boxed{RR",
            "{\"moves\": [\"R\", \"R\"",
            "R2U",
            "right 2 up",
            "RU x3",
            "(right, up) x3",
            "2(RU)",
            "R, R, U (4 moves)",
            "RRU (right, up)",
            "1 right\n2 up\n3 up",
            "R99999",
            "1. Right (all the way)\n2. Up",
            "1. Right - walk two squares to the box\n2. Up",
            "1. Move right to (1, 4)\n2. Up",
            "[3, 3]",
            "Right, right\nRR, up",
        ],
    );
}

#[test]
fn numbers_on_a_tile_board_are_tiles() {
    tiles(
        "4 5 8",
        &[
            "4 5 8",
            "[4, 5, 8]",
            "Answer: 4, 5, 8.",
            "4 → 5 → 8",
            "4 -> 5 -> 8",
            "1. 4\n2. 5\n3. 8",
            "Move tile 4, then tile 5, then tile 8.",
            "Moves: 4, 5, 8\nMoves: 3",
            "Answer: 4, 5, 8 (3 moves)",
            "Slide these in order: 4, 5, 8",
            "Answer: 4, 5, 8. That solves it.",
            "Moves: 4, 5, 8\n```\n1 2 3\n4 5 6\n7 8 0\n```",
            "Solution: 4, 5, 8\n\n1 2 3\n4 5 6\n7 8 _",
        ],
    );
    tiles(
        "4l 5u 8l",
        &[
            "4 left, 5 up, 8 left",
            "4L 5U 8L",
            "Tile 4 moves left, tile 5 moves up, and 8 left into the empty space",
            "4←, 5↑, 8←",
            "1. Slide tile 4 to the left\n2. Move 5 up\n3. 8 left",
            "4 (left), 5 (up), 8 (left)",
            "left (tile 4), up (tile 5), left (tile 8)",
            "[(4, 'left'), (5, 'up'), (8, 'left')]",
            "{\"moves\": [{\"tile\": 4, \"direction\": \"left\"}, {\"tile\": 5, \"direction\": \"up\"}, {\"tile\": 8, \"direction\": \"left\"}]}",
        ],
    );
    tiles(
        "llu",
        &[
            "L2U",
            "left x2, up",
            "left twice, up",
            "Move the blank right, right, down",
            "Move the empty tile right twice, then down",
        ],
    );
    tiles(
        "?",
        &[
            "1 2 3\n4 5 6\n7 8 0",
            "1 2 3\n4 5 6\n7 8 _",
            "The board is\n1 2 3\n0 4 6\n7 5 8",
            "Result: 1 2 3 / 4 5 6 / 7 8 _",
            "Manhattan distance: 3",
            "Misplaced tiles: 4, 5, 8",
            "The blank is at [1, 2]",
            "left 2, up 1",
            "2 left, up",
            "4: left, 5: up",
            "| 1 | left |\n| 2 | up |",
            "Answer: -1",
        ],
    );
}

#[test]
fn letters_may_name_the_way_of_the_blank() {
    let blank = Notation::tiles(None, Letters::Blank);
    assert_all(
        blank,
        "lul",
        &[
            "RDR",
            "Move the blank right, down, right",
            "Slide the tile left, up, left",
        ],
    );
    assert_all(blank, "4l", &["4 left"]);
}

#[test]
fn actions_are_read_by_their_legend() {
    let legend = |text: &str| text.parse::<Actions>().unwrap();
    let ours = legend("up=0,down=1,left=2,right=3");
    let notation = Notation::sokoban(Some(&ours));
    assert_all(
        notation,
        "rru",
        &[
            "[3, 3, 0]",
            "330",
            "Answer: 3 3 0.",
            "1. 3\n2. 3\n3. 0",
            "3 (right), 3 (right), 0 (up)",
            "RRU",
            "3 → 3 → 0",
        ],
    );
    assert_all(
        notation,
        "?",
        &["[3, 4]", "[3, -1]", "3 x2", "The number of boxes: 2"],
    );
    for (preset, reply, wanted) in [
        ("compass", "NSWE", "udlr"),
        ("envpool", "0 1 2 3", "udlr"),
        ("gym-sokoban", "1 2 3 4 0 5 6 7 8", "udlr~u~d~l~r"),
        ("jumanji", "0 1 2 3", "urdl"),
        ("pushpack", "0 1 2 3", "udlr"),
        ("ragen", "1 || 2 || 3 || 4", "udlr"),
        ("wasd", "wsad", "udlr"),
        ("wasd", "rd", "?"),
    ] {
        assert_all(Notation::sokoban(Some(&legend(preset))), wanted, &[reply]);
    }
    assert_all(
        Notation::tiles(Some(&legend("jumanji")), Letters::Tile),
        "dlur",
        &["0 1 2 3"],
    );
    assert_all(
        Notation::tiles(Some(&ours), Letters::Tile),
        "udlr",
        &["0 1 2 3"],
    );
    for (text, word) in [
        ("atari", "preset"),
        ("up=0,down=0", "two"),
        ("up=0", "down"),
        ("jump=1", "not an action"),
        ("up=-1", "number"),
    ] {
        assert!(
            text.parse::<Actions>()
                .unwrap_err()
                .to_string()
                .contains(word),
            "{text}"
        );
    }
}

#[test]
fn the_extracted_text_is_the_answer_without_its_dress() {
    let find = |reply| Notation::sokoban(None).find(reply);
    assert_eq!(find("So $\\boxed{RR}$").unwrap().text(), "RR");
    assert_eq!(
        find("**Answer:** Right || Up.\nDone.").unwrap().text(),
        "Right || Up"
    );
    let refusal = find("<answer> RRX </answer>").unwrap_err();
    assert_eq!(refusal.text(), Some("RRX"));
    assert!(refusal.to_string().contains("not a move"), "{refusal}");
    assert!(find("[3, 3]").unwrap_err().to_string().contains("legend"));
}

/// What replies are made of, and what a search could stumble over.
const FRAGMENTS: &[&str] = &[
    "<answer>",
    "</answer>",
    "<think>",
    "</think>",
    "\\boxed{",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "```",
    "\"moves\":",
    "\"",
    "'",
    "Answer:",
    "Moves: ",
    "the answer is ",
    "move:",
    "\n",
    " ",
    ". ",
    ",",
    ":",
    "1. ",
    "- ",
    "R",
    "up",
    "2",
    "x",
    "→",
    "é",
    "：",
    "**",
    "\\",
    "then ",
    "tile ",
    "^",
    ">",
];

proptest::proptest! {
    #[test]
    fn no_reply_panics(fragments in proptest::collection::vec(proptest::sample::select(FRAGMENTS), 0..24)) {
        let reply = fragments.concat();
        for notation in [Notation::sokoban(None), Notation::tiles(None, Letters::Blank)] {
            if let Ok(answer) = notation.find(&reply) {
                proptest::prop_assert!(!answer.text().is_empty());
            }
        }
    }
}
