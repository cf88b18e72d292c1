//! Explanations and assessments with what a page needs to show their moves and squares on the board.

use serde_json::{Value, json};
use stratagem_core::Position;
use stratagem_core::notation::read_coordinates;
use stratagem_explain::spans::spans;
use stratagem_explain::views::Step;
use stratagem_explain::{Assessment, Explanation, in_words};

use crate::Result;

/// The JSON of `explain`, and a `card`.
pub fn explanation(explanation: &Explanation) -> Result<Value> {
    let chess = explanation.position.chess();
    let played = explanation.coordinates.as_ref().and_then(|it| read_coordinates(chess, it).ok());
    let mut rows: Vec<(&str, String)> = Vec::new();
    for row in &explanation.rows {
        let text = [row.lead.trim(), &row.text].join(" ");
        // A plan's steps are one text, since each begins where the last has ended.
        match rows.last_mut().filter(|_| row.label.is_empty()) {
            Some((_, earlier)) => *earlier += &format!("\n{}", text.trim()),
            None => rows.push((row.label, text.trim().to_owned())),
        }
    }
    let threat = explanation.threat().filter(|_| rows.iter().all(|it| it.0 != "Threat"));
    rows.splice(0..0, threat.map(|it| ("Threat", it.to_owned())));
    let row = |(label, text): &(&str, String)| json!({ "label": label, "spans": spans(text, chess, played.filter(|_| *label != "Threat")) });
    let mut value = serde_json::to_value(explanation)?;
    value["card"] = json!({
        "step": played.map(|it| Step::new(chess, it)),
        "spans": spans(&explanation.headline, chess, played),
        "rows": rows.iter().map(row).collect::<Vec<_>>(),
        "motifs": explanation.motifs.iter().map(|it| in_words(it)).collect::<Vec<_>>(),
    });
    Ok(value)
}

/// The JSON of `assess`, with `spans` for its headline and beside each part's `text`.
pub fn assessment(assessment: &Assessment, position: &Position) -> Result<Value> {
    let mut value = serde_json::to_value(assessment)?;
    for path in
        ["/urgent", "/white/imbalances", "/white/plans", "/black/imbalances", "/black/plans"]
    {
        for part in value.pointer_mut(path).and_then(Value::as_array_mut).into_iter().flatten() {
            part["spans"] =
                json!(spans(part["text"].as_str().unwrap_or_default(), position.chess(), None));
        }
    }
    value["spans"] = json!(spans(assessment.headline(), position.chess(), None));
    Ok(value)
}
