//! A chart as JSON, from which the page's script draws it again: at the width of the window, and
//! without the series that the reader has hidden. Every figure is worked out and worded here.

use serde_json::{Value, json};

use super::axis::Axis;
use super::chart::{Chart, Dot, Layer, Role};

impl Chart {
    pub(in crate::report) fn json(&self) -> String {
        let axis = |axis: &Axis| json!({"title": axis.heading(), "name": axis.name, "symbol": axis.symbol, "spacing": axis.spacing, "unit": axis.unit});
        let chart = json!({
            "title": self.title,
            "subtitle": self.subtitle,
            "footnote": self.footnote(),
            "x": axis(&self.x),
            "y": axis(&self.y),
            "layers": Vec::from_iter(self.layers.iter().map(layer)),
        });
        // Inside a script element, this is the one character by which a name could become markup.
        chart.to_string().replace('<', "\\u003c")
    }
}

fn layer(Layer { label, look, role, dots, series }: &Layer) -> Value {
    json!({
        "label": label,
        "role": role,
        "series": series,
        "colour": look.colour.to_string(),
        "marker": look.marker,
        "hollow": look.hollow,
        "dashes": look.dashes,
        "dots": Vec::from_iter(dots.iter().map(|one| dot(one, *role))),
    })
}

/// `[x, y, low, high, unused, name, place, value, low, high]`, as far as the dot has them. The last
/// five are words.
fn dot(dot: &Dot, role: Role) -> Value {
    // More digits would only make the page larger. A size keeps all of its own.
    let short = |value: f64| json!(format!("{value:.4e}").parse().unwrap_or(value));
    let x = if dot.x.fract() == 0.0 && dot.x >= 0.0 { json!(dot.x as u64) } else { short(dot.x) };
    let mut fields = vec![x, short(dot.y)];
    if role != Role::Guide {
        fields.extend([short(dot.low), short(dot.high), json!(u8::from(dot.unused))]);
    }
    if let Some(tip) = &dot.tip {
        let words = [&tip.name, &tip.place, &tip.value].into_iter();
        fields.extend(words.chain(tip.interval.iter().flatten()).map(|words| json!(words)));
    }
    Value::Array(fields)
}
