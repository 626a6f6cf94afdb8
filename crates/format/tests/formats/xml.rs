use pushpack_format::Reader;

use crate::support::*;

const ROWS: &str = "<L>#####</L><L>#@$.#</L><L>#####</L>";

#[test]
fn a_collection_has_its_metadata_and_authors() {
    let text = format!(
        r#"<!DOCTYPE SokobanLevels SYSTEM "none.dtd"><!-- <Level/> -->
<SokobanLevels><Title> A &amp; B </Title><Description>
One &nbsp;&#x21;
<![CDATA[<two>]]></Description><Email>a@example.org</Email>
<LevelCollection Copyright="Ann">
<Level Id=" &quot;1&quot; "><L/>{ROWS}<L></L></Level><Level Id="" Copyright='Bo'>{ROWS}</Level>
</LevelCollection></SokobanLevels>"#
    );
    let (collection, levels) = read_all(&text);
    assert_eq!(collection.title.as_deref(), Some("A & B"));
    assert_eq!(
        *collection.notes,
        ["One &nbsp;!", "<two>", "Email: a@example.org"]
    );
    let credits = levels
        .iter()
        .map(|l| (l.title.as_deref(), l.author.as_deref()));
    assert!(credits.eq([(Some("\"1\""), Some("Ann")), (None, Some("Bo"))]));
    assert_eq!(ids(&text), [CORRIDOR_ID; 2]);
}

#[test]
fn the_declaration_names_the_encoding() {
    let text = format!("<?xml version='1.0' encoding='ISO-8859-1'?><Level Id='é'>{ROWS}</Level>");
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let from_bytes = Reader::new(latin1.as_slice())
        .next()
        .unwrap()
        .unwrap()
        .level;
    assert_eq!(from_bytes.title.as_deref(), Some("é"));
    assert_eq!(levels(&text), [from_bytes]);
}

#[test]
fn a_bad_level_costs_no_other() {
    for (bad, place) in [
        ("<Level Id='1'><L>|####</L></Level>", "2:18"),
        ("<Level Id='1'><L>5#</L></Level>", "2:18"),
        ("<Level Id='1'><L>&wall;</L></Level>", "2:18"),
        ("<Level Id='A & B'><L>#</L></Level>", "2:1"),
        ("<Level Id='1'/>", "2:1"),
        ("<Level Id='1'><L>#</Level>", "2:19"),
        ("<Level Id='1'><L>#</L>", "3:1"),
    ] {
        let text = format!("<SokobanLevels>\n{bad}\n<Level Id='2'>{ROWS}</Level></SokobanLevels>");
        assert_eq!(outline(&text), [place, CORRIDOR_ID], "{bad}");
    }
}

#[test]
fn a_cut_file_is_an_error_after_its_whole_levels() {
    for (end, level) in [("", None), ("<Level Id='2'><L>##", Some(2)), ("<Lev", None)] {
        let text = format!("<SokobanLevels><Level>{ROWS}</Level>{end}");
        assert_eq!(outline(&text).len(), 2, "{end}");
        assert_eq!(first_error(&text).level(), level, "{end}");
    }
}

#[test]
fn reading_goes_on_at_the_next_level_however_it_opens() {
    for bad in [
        "<Level Id='1'><L>#</X></Level>",
        "<Levl><L>#</L></Level>",
        "<Level Id='1><L>#</L></Level>",
    ] {
        for next in ["<Level\n Id=\"2\">", "<Level>", "<Level\tId=\"2\">"] {
            let text = format!(
                "<SokobanLevels><LevelCollection>{bad}{next}{ROWS}</Level></LevelCollection></SokobanLevels>"
            );
            let outline = outline(&text);
            assert_eq!((outline.len(), &*outline[1]), (2, CORRIDOR_ID), "{text}");
        }
    }
}

#[test]
fn markup_inside_text_loses_none_of_it() {
    let text = format!(
        "<SokobanLevels><Title>A <i>b</i></Title><Description>Free <b>to</b> copy.<br>Ask<br/>me\
         </Description><Level>{}</Level></SokobanLevels>",
        ROWS.replace('@', "<b>@</b>")
    );
    let (collection, levels) = read_all(&text);
    assert_eq!(collection.title.as_deref(), Some("A b"));
    assert_eq!(*collection.notes, ["Free to copy.", "Ask", "me"]);
    assert_eq!(levels[0].board.id(), CORRIDOR_ID);
}

#[test]
fn an_unknown_encoding_is_named() {
    let text = format!("<?xml version='1.0' encoding='IBM437'?><Level>{ROWS}</Level>");
    let (ids, warnings, _) = read_with(&text, None);
    assert_eq!(ids, [CORRIDOR_ID]);
    assert!(warnings[0].message.contains("IBM437"));
}
