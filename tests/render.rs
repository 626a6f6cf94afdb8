//! `pushpack render`.

use std::fs::{self, File};

use resvg::tiny_skia::Pixmap;

use crate::support::{Scratch, run};

const LEVEL: &str = "\
#######
#@ $ .#
# *   #
#######
Title: Short Haul
";
const TILES: &str = "1 2 3/4 5 6/0 7 8";

fn png(scratch: &Scratch, args: &[&str], level: &str) -> Pixmap {
    scratch
        .run(&[&["render", "-o", "still.png"], args].concat(), level)
        .ok();
    Pixmap::load_png(scratch.path("still.png")).unwrap()
}

/// What a viewer shows after the last frame, as RGBA, and the length in hundredths of a second.
fn play(scratch: &Scratch) -> (Vec<u8>, usize) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(File::open(scratch.path("film.gif")).unwrap())
        .unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut length = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        length += usize::from(frame.delay);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
            if pixel[3] != 0 {
                screen[(top + at / across) * width + left + at % across] = pixel;
            }
        }
    }
    (screen.concat(), length)
}

fn film(scratch: &Scratch, args: &[&str], level: &str) -> crate::support::Run {
    scratch.run(
        &[&["render", "-o", "film.gif", "--square", "12"], args].concat(),
        level,
    )
}

#[test]
fn piped_output_is_plain_and_reads_back() {
    let levels = format!("{LEVEL}\n{TILES}\n");
    let drawn = run(&["render"], &levels).ok();
    assert_eq!(
        drawn,
        "; Short Haul\n#######\n#@ $ .#\n# *   #\n#######\n\n1 2 3\n4 5 6\n0 7 8\n"
    );
    let short = |text: &str| run(&["convert", "--to", "short"], text).ok();
    assert_eq!(short(&drawn), short(&levels));
}

#[test]
fn colour_follows_the_environment() {
    let scratch = Scratch::new();
    scratch.write("level.sok", LEVEL.replace("Haul", "\u{1b}[2J"));
    let drawn = |no_color| {
        let mut command = scratch.command(&["render", "level.sok"]);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(!drawn("1").contains('\u{1b}'));
    let coloured = drawn("");
    assert!(coloured.contains("\u{1b}[48;5;") && !coloured.contains("\u{1b}[2J"));
    let bare = anstream::adapter::strip_str(&coloured).to_string();
    assert_eq!(bare.lines().nth(2), Some("██@@  []  ()██"));
}

#[test]
fn a_still_shows_the_position_after_the_moves() {
    assert!(
        run(&["render", "--solution", "rR"], LEVEL)
            .ok()
            .contains("#  @$.#")
    );
    assert!(
        run(&["render", "--solution", "[7]"], TILES)
            .ok()
            .ends_with("7 0 8\n")
    );
}

#[test]
fn an_svg_keeps_titles_as_text() {
    let scratch = Scratch::new();
    let level = "#####\n#+$*#\n#####\nTitle: <b>&\u{1}\u{ffff}\nAuthor: A \"B\"\n";
    scratch.run(&["render", "-o", "level.SVG"], level).ok();
    let svg = scratch.read("level.SVG");
    assert!(svg.contains(">&lt;b&gt;&amp;\u{fffd}</text>"), "{svg}");
    assert!(svg.contains(">A &quot;B&quot;</text>"), "{svg}");
    assert_eq!(svg.matches("<use ").count(), 15 + 3);
}

#[test]
fn every_kind_of_square_looks_different_in_grey() {
    let picture = png(&Scratch::new(), &["--square", "16"], "9#|#_.$*@+_#|9#");
    let grey = |column: u32| {
        let pixels = (0..16 * 16).map(|at| {
            picture
                .pixel(24 + column * 16 + at % 16, 24 + 16 + at / 16)
                .unwrap()
        });
        Vec::from_iter(pixels.map(|p| {
            (3 * u32::from(p.red()) + 6 * u32::from(p.green()) + u32::from(p.blue())) / 10
        }))
    };
    let squares = Vec::from_iter((0..7).map(grey));
    for (index, one) in squares.iter().enumerate() {
        for other in &squares[..index] {
            let unlike = one.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) > 30);
            assert!(unlike.count() >= 12, "square {index}");
        }
    }
}

#[test]
fn a_contact_sheet_numbers_its_levels_and_outlives_a_bad_one() {
    let scratch = Scratch::new();
    let levels = format!("5#|#@$.#|5#\n5#|#@$?#|5#\n{TILES}\n");
    let run = scratch.run(&["render", "--from", "short", "-o", "sheet.svg"], levels);
    assert_eq!(run.status, 2);
    let svg = scratch.read("sheet.svg");
    assert_eq!(
        [">1<", ">2<", ">3<"].map(|number| svg.contains(number)),
        [true, false, true]
    );
}

#[test]
fn a_gif_ends_on_the_solved_position() {
    let scratch = Scratch::new();
    for (level, moves) in [("7#|#@_$_.#|#_*3_#|7#", "rRR"), (TILES, "L2")] {
        let solved = png(&scratch, &["--square", "12", "--solution", moves], level);
        for speed in ["3", "1000"] {
            film(&scratch, &["--solution", moves, "--speed", speed], level).ok();
            let (screen, _) = play(&scratch);
            assert_eq!(screen.len(), solved.data().len());
            assert!(
                screen
                    .iter()
                    .zip(solved.data())
                    .all(|(a, b)| a.abs_diff(*b) < 16)
            );
        }
    }
}

#[test]
fn a_gif_takes_a_stored_solution_or_else_solves() {
    let scratch = Scratch::new();
    let length = |args: &[&str], level: &str| {
        film(&scratch, args, level).ok();
        play(&scratch).1
    };
    let detour = "rlrlrlrlrRR";
    let stored = format!("{LEVEL}\nSaveGame\nr\n\nSolution\n{detour}\n");
    assert_eq!(length(&[], &stored), length(&["--solution", detour], LEVEL));
    assert_eq!(length(&[], LEVEL), length(&["--solution", "rRR"], LEVEL));
}

#[test]
fn a_long_solution_is_played_in_a_minute() {
    let scratch = Scratch::new();
    let args = [
        "render",
        "-o",
        "film.gif",
        "--square",
        "2",
        "--solution",
        "20000(rl)rRR",
    ];
    scratch.run(&args, LEVEL).ok();
    assert!((6000..6400).contains(&play(&scratch).1));
}

#[test]
fn unfinished_moves_are_shown_but_are_a_no() {
    let scratch = Scratch::new();
    assert_eq!(film(&scratch, &["--solution", "rR"], LEVEL).status, 1);
    assert!(scratch.path("film.gif").exists());
}

#[test]
fn a_failure_leaves_the_old_file() {
    let scratch = Scratch::new();
    let many = "1 2/3 0\n".repeat(1001);
    for (args, level, status, message) in [
        (
            &["old.gif", "--solution", "ru"][..],
            LEVEL,
            1,
            "move 2 is illegal",
        ),
        (
            &["old.png", "--solution", "ru"],
            LEVEL,
            1,
            "move 2 is illegal",
        ),
        (&["old.gif", "--solution", "rx"], LEVEL, 2, "--solution"),
        (&["old.gif"], "2 1/3 0", 1, "no solution"),
        (&["old.gif"], "5#|#@$_#|5#", 2, "goal"),
        (&["old.gif"], &many, 2, "--level"),
        (&["old.svg"], &many, 2, "--level 1-1000"),
        (
            &["old.png", "--square", "512"],
            "999#|#@$.#|5#",
            2,
            "--square",
        ),
        (&["old.png", "--speed", "2"], LEVEL, 2, "only for a GIF"),
        (&["old.jpg"], LEVEL, 2, ".svg, .png or .gif"),
        (&["old.svg", "old.svg"], "", 2, "replace the input"),
        (&["old.png"], "", 2, "no level"),
    ] {
        scratch.write(args[0], "old");
        let run = scratch.run(&[&["render", "-o"], args].concat(), level);
        assert_eq!(run.status, status, "{args:?}: {}", run.err);
        assert!(run.err.contains(message), "{args:?}: {}", run.err);
        assert_eq!(fs::read(scratch.path(args[0])).unwrap(), b"old");
    }
}

#[test]
fn marks_show_dead_squares_and_what_a_solution_leaves_alone() {
    let marked = |args: &[&str]| run(&[&["render", "--mark"], args].concat(), LEVEL).ok();
    assert!(marked(&["dead"]).ends_with("#@ $ .#\n#x*  x#\n#######\n"));
    assert!(marked(&["unmoved,unneeded"]).ends_with("#@ $ .#\n#~=~~~#\n#######\n"));
    let detour = marked(&["unneeded", "--solution", "durRR"]);
    assert!(detour.ends_with("#   @*#\n# *~~~#\n#######\n"), "{detour}");

    let scratch = Scratch::new();
    let pictures =
        ["dead", "unneeded", "unmoved"].map(|mark| png(&scratch, &["--mark", mark], LEVEL));
    let plain = png(&scratch, &[], LEVEL);
    assert!(pictures.iter().all(|picture| *picture != plain));
}

#[test]
fn a_level_with_no_solution_is_drawn_without_its_marks() {
    let run = run(&["render", "--mark", "unneeded"], "5#|#@.$#|5#");
    assert_eq!((run.status, &*run.out), (1, "#####\n#@.$#\n#####\n"));
    assert!(run.err.contains("no solution to show"), "{}", run.err);
}

#[test]
fn the_search_for_a_gif_keeps_to_the_time_limit() {
    let hall = format!("19#|#@16-#|{}19#", "#-$-$-$-$-.-.-.-.-#|#17-#|".repeat(5));
    let scratch = Scratch::new();
    let run = film(&scratch, &["--time-limit", "0"], &hall);
    assert_eq!(run.status, 3, "{}", run.err);
    assert!(run.err.contains("--time-limit") && !scratch.path("film.gif").exists());
}
