//! A picture as SVG.

use std::fmt::{self, Display, Formatter};

use super::{Anchor, Colour, INK, Picture, Shape, Text, font, units};
use crate::report::escape::markup;
use crate::report::mark::MARK;

/// How near to a point the pointer must come for its tip, in pixels.
const REACH: f64 = 4.0;

impl Picture {
    pub(in crate::report) fn svg(&self) -> String {
        fmt::from_fn(|f| self.write_svg(f)).to_string()
    }

    fn write_svg(&self, f: &mut Formatter) -> fmt::Result {
        let (width, height) = self.size;
        let (across, down, title) = (units(width), units(height), markup(&self.title));
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {across} {down}"
 data-origin="{MARK}"
 aria-label="{title}" font-family="{}" fill="{INK}" stroke-linejoin="round">
<rect width="{across}" height="{down}" fill="white"/>"#,
            font::FAMILY
        )?;
        self.shapes.iter().try_for_each(|shape| writeln!(f, "{shape}"))?;
        writeln!(f, "</svg>")
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Tip { at: (x, y), text } => {
                let ([x, y, r], text) = ([*x, *y, REACH].map(units), markup(text));
                write!(
                    f,
                    r#"<circle cx="{x}" cy="{y}" r="{r}" opacity="0"><title>{text}</title></circle>"#
                )
            }
            Self::Path { outline, fill, pen } => {
                write!(f, r#"<path d="{}""#, outline.0)?;
                match fill {
                    None => write!(f, r#" fill="none""#)?,
                    Some(fill) if fill.opacity == 1.0 => write!(f, r#" fill="{}""#, fill.colour)?,
                    Some(fill) => {
                        write!(f, r#" fill="{}" fill-opacity="{}""#, fill.colour, fill.opacity)?;
                    }
                }
                if let Some(pen) = pen {
                    write!(f, r#" stroke="{}" stroke-width="{}""#, pen.colour, units(pen.width))?;
                }
                if let Some((dash, gap)) = pen.and_then(|pen| pen.dashes) {
                    let [dash, gap] = [dash, gap].map(|length| units(length.into()));
                    write!(f, r#" stroke-dasharray="{dash} {gap}""#)?;
                }
                f.write_str("/>")
            }
        }
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [x, y, size] = [self.at.0, self.at.1, self.size].map(units);
        write!(f, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
        f.write_str(match self.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        })?;
        if self.turned {
            write!(f, r#" transform="rotate(-90 {x} {y})""#)?;
        }
        write!(f, ">{}</text>", markup(&self.words))
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
