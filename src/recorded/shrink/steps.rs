//! The pass for a value that shrinks by its own rules, as one of quickcheck's does.

use super::editor::Editor;

/// Takes the first step that still fails, for as long as there is one.
pub fn take_more(editor: &mut Editor) {
    editor.each(
        |trace| trace.stepped.len(),
        |editor, value| {
            let end = editor.trace.stepped[value].end - 1;
            for step in 1.. {
                let take = |tape: &mut Vec<u64>| tape.insert(end, step);
                // The tape says nothing of how much a step costs, so the budget is no guide here.
                editor.begin_again();
                if editor.attempt(take) {
                    return true;
                }
                if editor.preview(take).is_none() {
                    break;
                }
            }
            false
        },
    );
}
