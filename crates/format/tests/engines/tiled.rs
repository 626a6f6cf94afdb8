use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use pushpack_format::{Format, Reader};
use serde_json::{Value, json};

use crate::support::*;

const SYMBOLS: &str = "wall=7,floor=2,goal=3,box=4,player=5";
const FLIPPED: u32 = 0xe000_0000;
const GROUND: [u32; 15] = [7, 7, 7, 7, 7, 7, 2, 2, 3, 7 | FLIPPED, 7, 7, 7, 7, 7];
const PIECES: [u32; 15] = [0, 0, 0, 0, 0, 0, 5 | FLIPPED, 4, 0, 0, 0, 0, 0, 0, 0];

fn base64(tiles: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn layer(data: impl Into<Value>, compression: &str) -> Value {
    json!({"type": "tilelayer", "name": "L", "width": 5, "height": 3, "data": data.into(), "compression": compression})
}

fn tmj(layers: &[Value]) -> String {
    format!(
        "{:#}",
        json!({"tilewidth": 16, "tileheight": 16, "layers": layers})
    )
}

fn tmx(content: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!-- a map --><map tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn xml_layer(attributes: &str, data: &str) -> String {
    format!("<layer width=\"5\" height=\"3\"><data {attributes}>\n {data}\n</data></layer>")
}

fn csv(tiles: &[u32]) -> String {
    Vec::from_iter(tiles.iter().map(u32::to_string)).join(",")
}

#[test]
fn layers_stack_in_every_encoding() {
    let mut texts = vec![tmj(&[
        layer(GROUND, ""),
        json!({"layers": [layer(PIECES, "")]}),
    ])];
    let elements = PIECES
        .map(|tile| format!("<tile gid=\"{tile}\"/>"))
        .concat();
    let ground = xml_layer("encoding=\"csv\"", &csv(&GROUND));
    texts.push(tmx(&format!(
        "{ground}<group>{}</group>",
        xml_layer("", &elements)
    )));
    for compression in ["", "zlib", "gzip"] {
        let data = [GROUND, PIECES].map(|tiles| base64(&tiles, compression));
        texts.push(tmj(&data.clone().map(|data| layer(data, compression))));
        let attributes = format!("encoding=\"base64\" compression=\"{compression}\"");
        texts.push(tmx(&data
            .map(|data| xml_layer(&attributes, &data))
            .concat()));
    }
    for text in texts {
        assert_eq!(outline(&text, SYMBOLS), [HALL], "{text}");
        assert_eq!(
            trickled(&text.repeat(2), Format::Tiled, SYMBOLS),
            [HALL, HALL],
            "{text}"
        );
        assert_refused(&text, "", "--symbols 'wall=7,");
    }
}

#[test]
fn objects_and_chunks_are_placed() {
    let chunk = format!(
        r#"<chunk x="-2" y="-1" width="5" height="3">{}</chunk>"#,
        csv(&GROUND)
    );
    let text = tmx(&format!(
        r#"<tileset firstgid="1"><tile id="3" class="Crate"><objectgroup><object name="wall"/></objectgroup></tile></tileset>
        {}<objectgroup><object type="Player" x="-8" y="8"/><object gid="4" x="0" y="16" width="16" height="16"/></objectgroup>"#,
        xml_layer("encoding=\"csv\"", &chunk)
    ));
    assert_eq!(outline(&text, "wall=7,floor=2,goal=3"), [HALL]);
}

#[test]
fn an_object_that_is_left_out_is_named() {
    let text = write(Format::Tmx, "", &[level(HALL)]);
    let text = text.replace(
        "</map>",
        "<objectgroup><object name=\"Door\"/></objectgroup></map>",
    );
    assert!(warnings(&text)[0].contains("\"Door\""));
}

#[test]
fn faults_are_named() {
    let million = base64(&vec![7; 1 << 20], "zlib");
    let square =
        |side: u32| json!({"width": side, "height": side, "compression": "zlib", "data": million});
    let hexagonal = tmx("").replace("<map", "<map orientation=\"hexagonal\"");
    for (text, words) in [
        (tmj(&[layer([9; 15], "")]), "tile 9, at x = 0 and y = 0"),
        (
            tmj(&[layer(GROUND, ""), layer([4; 15], "")]),
            "cannot share",
        ),
        (tmj(&[layer([7; 14], "")]), "5 by 3, but has 14"),
        (tmj(&[layer(million.as_str(), "zlib")]), "5 by 3"),
        (tmj(&[layer("AAAA", "zstd")]), "zstd"),
        (tmj(&[layer("AAAA", "gzip")]), "damaged"),
        (
            tmj(&[1024, 1024, 1024, 1024, 1024, 2048].map(square)),
            "limited to",
        ),
        (tmj(&[layer(GROUND, "")]).replace('}', ""), "bad JSON"),
        (
            tmx(&xml_layer("encoding=\"csv\"", "1,x")),
            "not a list of numbers",
        ),
        (tmx(&"<group>".repeat(40)), "depth of 32"),
        (tmx("").replace("</map>", ""), "ends before"),
        (hexagonal, "hexagonal"),
    ] {
        assert_refused(&text, SYMBOLS, words);
    }
}

#[test]
fn our_map_names_its_picture_and_keeps_its_text() {
    let mut titled = level(ROOM);
    (titled.title, titled.author) = (Some("<a> & \"b\"".into()), Some("倉庫".into()));
    for format in [Format::Tiled, Format::Tmx] {
        let text = write(format, "", std::slice::from_ref(&titled));
        assert_eq!(levels(&text, ""), std::slice::from_ref(&titled));
        let [(name, picture)] = format.companions() else {
            panic!("one companion");
        };
        assert!(text.contains(name) && picture.starts_with(b"\x89PNG"));
    }
}

/// The rows of a room of 7 by 6 squares of 32 pixels, with `objects` in it.
fn room(map: &str, set: &str, objects: &str) -> String {
    let ground = csv(&Vec::from_iter((0..42).map(|at| {
        u32::from(!(7..35).contains(&at) || at % 7 == 0 || at % 7 == 6)
    })));
    format!(
        r#"<map tilewidth="32" tileheight="32" {map}>{set}<layer width="7" height="6"><data encoding="csv">{ground}</data></layer>{objects}</map>"#
    )
}

fn tile_set(attributes: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="32" {attributes}><tile id="0" type="wall"/><tile id="1" type="player"/></tileset>"#
    )
}

#[test]
fn an_object_is_where_tiled_draws_it() {
    let player = "7#|#5_#|#_@3_#|#5_#|#5_#|7#";
    let size = r#"width="32" height="32""#;
    for (map, set, group, object) in [
        ("", "", "", format!(r#"x="64" y="96" {size}"#)),
        ("", "", "", r#"x="64" y="96""#.into()),
        ("", "", "", r#"x="64" y="96" width="32" height="96""#.into()),
        ("", "", "", format!(r#"x="64" y="64" rotation="90" {size}"#)),
        (
            "",
            r#"objectalignment="topleft""#,
            "",
            format!(r#"x="64" y="64" {size}"#),
        ),
        (
            "",
            r#"objectalignment="right""#,
            "",
            format!(r#"x="96" y="80" {size}"#),
        ),
        (
            "",
            "",
            r#"offsetx="32" offsety="-32""#,
            format!(r#"x="32" y="128" {size}"#),
        ),
        (
            r#"orientation="isometric""#,
            "",
            "",
            format!(r#"x="96" y="96" {size}"#),
        ),
    ] {
        let objects = format!(
            r#"<group {group}><objectgroup><object gid="2" {object}/></objectgroup></group>"#
        );
        assert_eq!(
            outline(&room(map, &tile_set(set), &objects), ""),
            [player],
            "{set} {object}"
        );
    }
    let wall =
        r#"<objectgroup><object type="wall" x="32" y="96" width="96" height="64"/></objectgroup>"#;
    assert_eq!(
        outline(&room("", &tile_set(""), wall), ""),
        ["7#|#5_#|#5_#|4#2_#|4#2_#|7#"]
    );
    let polygon = wall.replace("/>", "><polygon/></object>");
    assert_refused(&room("", &tile_set(""), &polygon), "", "polygon");
}

#[test]
fn a_tile_set_may_be_a_file_of_its_own() {
    let objects = r#"<objectgroup><object gid="2" x="32" y="32"/></objectgroup>"#;
    let text = room("", r#"<tileset firstgid="1" source="art/set"/>"#, objects);
    assert_refused(&text, "wall=1,player=2", "\"art/set\" is needed");
    let json = json!({"tilewidth": 32, "tileheight": 32, "objectalignment": "topleft",
        "tiles": [{"id": 0, "type": "wall"}, {"id": 1, "type": "player"}]});
    for set in [tile_set(r#"objectalignment="topleft""#), json.to_string()] {
        let mut reader = Reader::from_text(&text).with_neighbours(move |path| {
            assert_eq!(path, "art/set");
            Ok(set.clone().into_bytes())
        });
        let level = reader.next().unwrap().unwrap().level;
        assert_eq!(short(&level), "7#|#@4_#|#5_#|#5_#|#5_#|7#");
    }
}

#[test]
fn a_layer_may_name_its_tiles_and_a_property_have_lines() {
    let named = |name, tile| {
        let tiles =
            std::iter::zip(GROUND, PIECES).map(|(a, b)| u32::from([a, b].contains(&tile)) * 9);
        let mut tiles = Vec::from_iter(tiles);
        (tiles[6], tiles[9]) = (u32::from(tile == 5) * 9, u32::from(tile == 7) * 9);
        xml_layer("encoding=\"csv\"", &csv(&tiles))
            .replace("<layer", &format!("<layer name=\"{name}\""))
    };
    let layers = [("Walls", 7), ("Goals", 3), ("Boxes", 4), ("Player", 5)]
        .map(|(name, tile)| named(name, tile));
    let property = "<properties><property name=\"hint\">a &amp;\nb</property></properties>";
    let level = &levels(&tmx(&(layers.concat() + property)), "")[0];
    assert_eq!(
        (&*short(level), level.extra.get("hint")),
        (HALL, Some(r#""a &\nb""#))
    );
    assert_refused(&tmx(&layers[..3].concat()), "", "--symbols");
}
