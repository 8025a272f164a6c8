//! A plot as PNG. The font is built in, so the machine needs none.

use std::sync::LazyLock;

use resvg::{tiny_skia, usvg};

use crate::report::files::MARK;

/// About 220 dots an inch across a page.
const SCALE: f32 = 2.0;

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts
    })
});

pub(in crate::report) fn png(svg: &str) -> Result<Vec<u8>, String> {
    render(svg).map_err(|error| format!("cannot make a PNG: {error}"))
}

fn render(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size().scale_by(SCALE).ok_or("it has no size")?;
    let mut picture =
        tiny_skia::Pixmap::new(size.width(), size.height()).ok_or("it is too large")?;
    picture.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut picture.as_mut());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width(), size.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".into(), MARK.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.data())?;
    writer.finish()?;
    Ok(file)
}
