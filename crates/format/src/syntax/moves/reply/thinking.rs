//! What a model writes before it has made up its mind.

use std::borrow::Cow;

use super::tags::Tag;

const NAMES: [&str; 6] = [
    "think",
    "thinking",
    "thought",
    "thoughts",
    "reasoning",
    "scratchpad",
];

/// What comes before the channel for the user in gpt-oss's replies, with and without its tokens.
const FINAL_CHANNEL: [&str; 2] = ["<|channel|>final<|message|>", "assistantfinal"];
const OTHER_CHANNEL: &str = "<|channel|>analysis";

/// `reply` without its thinking, or `None` if it is cut off in the midst of that.
pub fn skip(reply: &str) -> Option<Cow<'_, str>> {
    let reply = match FINAL_CHANNEL
        .iter()
        .find_map(|start| reply.rsplit_once(start))
    {
        Some((_, for_user)) => for_user,
        None if reply.contains(OTHER_CHANNEL) => return None,
        None => reply,
    };
    let (mut kept, mut start, mut opened) = (String::new(), 0, None);
    for tag in Tag::all(reply, 0).filter(|tag| tag.is(&NAMES)) {
        if !tag.closes {
            opened.get_or_insert(tag);
        } else if opened
            .as_ref()
            .is_none_or(|opened| tag.is(&[opened.name()]))
        {
            // With no opening tag, that was the end of the prompt.
            if let Some(opened) = opened.take() {
                kept.extend([&reply[start..opened.span.start], "\n\n"]);
            }
            start = tag.span.end;
        }
    }
    // A model that forgets to close its thinking still closes its answer.
    let is_answered = || {
        let last = Tag::all(reply, start)
            .filter(|tag| tag.closes && tag.is(&["answer"]))
            .last();
        last.is_some_and(|tag| super::plain::is_blank(&reply[tag.span.end..]))
    };
    match opened {
        Some(_) if !is_answered() => None,
        _ if kept.trim().is_empty() => Some(reply[start..].into()),
        _ => Some((kept + &reply[start..]).into()),
    }
}
