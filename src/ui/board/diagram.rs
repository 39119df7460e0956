//! A picture of a position among other widgets.

use adw::prelude::*;

use super::geometry::Framing;
use super::{Fonts, Geometry, Overlay, Palette, Renderer, Scene, Surround, warn_if_failed};
use crate::ui::template::on_style_change;

/// `scene` is asked at each drawing.
pub fn diagram(
    height: i32,
    overlay: Overlay,
    scene: impl Fn() -> Scene + 'static,
) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().content_height(height);
    let area = area.accessible_role(gtk::AccessibleRole::Presentation).build();
    let fonts = Fonts::new(area.pango_context());
    area.set_draw_func(move |_, cr, width, height| {
        let scene = &scene();
        let surround = if height < 160 { Surround::Plain } else { Surround::Lettered };
        let framing = Framing { surround, ..scene.framing() };
        let geometry = Geometry::fit(scene.position().size(), framing, width.into(), height.into());
        let renderer = Renderer { cr, scene, geometry, palette: Palette::on_screen(scene.look) };
        warn_if_failed(
            renderer.draw(&fonts).and_then(|()| renderer.draw_overlay(&overlay, None, &fonts)),
        );
    });
    on_style_change(&area, WidgetExt::queue_draw);
    area
}
