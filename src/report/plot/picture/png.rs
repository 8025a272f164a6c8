//! A picture as PNG.

use zeno::{Angle, Command, Join, Mask, PathData, Stroke, Style, Transform};

use super::{Anchor, Colour, Fill, INK, Picture, Shape, Text, ZOOM, font};
use crate::report::mark::MARK;

/// Dots for each pixel of the SVG: 300 an inch across a page of A4 or Letter.
const SCALE: f32 = 3.0;
const DOTS_A_METRE: u32 = 11_811;

/// Rows of red, green and blue.
struct Bitmap {
    width: usize,
    bytes: Vec<u8>,
}

impl Picture {
    pub(in crate::report) fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let [width, height] = [self.size.0, self.size.1].map(|side| (side as f32 * SCALE) as usize);
        let mut bitmap = Bitmap { width, bytes: vec![u8::MAX; 3 * width * height] };
        for shape in &self.shapes {
            bitmap.draw(shape);
        }

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let (xppu, yppu, unit) = (DOTS_A_METRE, DOTS_A_METRE, png::Unit::Meter);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit }));
        encoder.add_text_chunk("Comment".into(), MARK.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bitmap.bytes)?;
        writer.finish()?;
        Ok(file)
    }
}

impl Bitmap {
    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Tip { .. } => {}
            Shape::Text(text) => self.write(text),
            Shape::Path { outline, fill, pen } => {
                let to_dots = Transform::scale(SCALE / ZOOM as f32, SCALE / ZOOM as f32);
                let path = transformed(&mut outline.0.as_str().commands(), &to_dots);
                if let Some(fill) = fill {
                    self.cover(&path, Style::default(), *fill);
                }
                if let Some(pen) = pen {
                    let lengths = pen.dashes.iter().flat_map(|&(dash, gap)| [dash, gap]);
                    let dashes: Vec<f32> = lengths.map(|length| length as f32 * SCALE).collect();
                    let mut stroke = Stroke::new(pen.width as f32 * SCALE);
                    stroke.join(Join::Round).dash(&dashes, 0.0);
                    self.cover(&path, stroke.into(), Fill { colour: pen.colour, opacity: 1.0 });
                }
            }
        }
    }

    fn write(&mut self, text: &Text) {
        let before = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => font::width(&text.words, 0.5),
            Anchor::End => font::width(&text.words, 1.0),
        };
        let [x, y, size] = [text.at.0, text.at.1, text.size].map(|pixels| pixels as f32 * SCALE);
        let placed = Transform::scale(size, size)
            .then_rotate(Angle::from_degrees(if text.turned { -90.0 } else { 0.0 }))
            .then_translate(x, y);
        let path = transformed(&mut font::outline(&text.words, -before).into_iter(), &placed);
        self.cover(&path, Style::default(), Fill { colour: INK, opacity: 1.0 });
    }

    /// Blends `fill` into each dot, by the share of it that the path covers.
    fn cover(&mut self, path: &[Command], style: Style, fill: Fill) {
        let (mask, place) = Mask::new(path).style(style).render();
        let Colour(red, green, blue) = fill.colour;
        for (y, row) in (place.top..).zip(mask.chunks(place.width.max(1) as usize)) {
            for (x, &covered) in (place.left..).zip(row).filter(|(_, covered)| **covered > 0) {
                let Some(dot) = self.dot(x, y) else { continue };
                let share = fill.opacity * f64::from(covered) / 255.0;
                for (old, new) in dot.iter_mut().zip([red, green, blue]) {
                    *old = (f64::from(*old) * (1.0 - share) + f64::from(new) * share + 0.5) as u8;
                }
            }
        }
    }

    fn dot(&mut self, x: i32, y: i32) -> Option<&mut [u8]> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.width)?;
        let start = 3 * (usize::try_from(y).ok()? * self.width + x);
        self.bytes.get_mut(start..start + 3)
    }
}

fn transformed(path: &mut dyn Iterator<Item = Command>, transform: &Transform) -> Vec<Command> {
    path.map(|command| command.transform(transform)).collect()
}
