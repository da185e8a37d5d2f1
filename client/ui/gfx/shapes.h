// shapes.h: flat shapes with smooth edges. Upright edges land on whole output pixels.
#pragma once

#include "client/ui/gfx/canvas.h"

void canvas_rect(Canvas *canvas, Rect rect, Color color);
void canvas_gradient_down(Canvas *canvas, Rect rect, Color top, Color bottom);
void canvas_gradient_across(Canvas *canvas, Rect rect, Color left, Color right);

// A haze inside the rectangle's edges, gone at `depth` from them.
void canvas_inner_glow(Canvas *canvas, Rect rect, float depth, Color color);

// A rectangle with round corners. The radius is cut to fit, so a large one makes a pill.
void canvas_panel(Canvas *canvas, Rect rect, float radius, Color color);
void canvas_panel_gradient(Canvas *canvas, Rect rect, float radius, Color top, Color bottom);
// The line lies inside the rectangle.
void canvas_panel_outline(Canvas *canvas, Rect rect, float radius, float thickness, Color color);
// A soft shadow or halo that fades out `blur` beyond the rectangle.
void canvas_panel_shadow(Canvas *canvas, Rect rect, float blur, Color color);

void canvas_circle(Canvas *canvas, Vec2 centre, float radius, Color color);
// The radius is to the middle of the line.
void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float thickness, Color color);
// Clockwise from `start_rad`; 0 is to the right and -pi/2 is up.
void canvas_arc(Canvas *canvas, Vec2 centre, float radius, float thickness, float start_rad,
                float sweep_rad, Color color);
// A cone of light, brightest at its source and along its middle, with soft edges.
void canvas_beam(Canvas *canvas, Vec2 source, float range, float heading_rad, float sweep_rad,
                 Color color);
// The points must make a convex outline.
void canvas_polygon(Canvas *canvas, const Vec2 *points, size_t count, Color color);
