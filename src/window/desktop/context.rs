//! A native window with a current GL context.

#![allow(unsafe_code)]

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use glam::UVec2;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use crate::gl::Gpu;
use crate::platform::{Instant, background};

pub(in crate::window) struct Surface {
    native: Rc<Native>,
    size: PhysicalSize<u32>,
    shown: Instant,
}

/// In the order in which they must be dropped.
struct Native {
    context: PossiblyCurrentContext,
    surface: glutin::surface::Surface<WindowSurface>,
    window: Window,
}

impl Surface {
    pub(in crate::window) fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(Self, Gpu), Box<dyn Error>> {
        let template = ConfigTemplateBuilder::new()
            .with_alpha_size(0)
            .with_depth_size(24)
            .with_stencil_size(0);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, template, |configs| {
                // The scene has its own multisampled target.
                let plainest = configs
                    .min_by_key(|config| (!config.hardware_accelerated(), config.num_samples()));
                plainest.expect("glutin gives an error in place of an empty list")
            })
            .map_err(|error| {
                format!("Flaneur needs OpenGL 3.3, and no driver for it was found ({error})")
            })?;
        let window = window.ok_or("the system gave none")?;
        let handle = Some(window.window_handle()?.as_raw());
        let display = config.display();
        let context_of = |major, minor, profile| {
            let api = ContextApi::OpenGl(Some(Version::new(major, minor)));
            let attributes = ContextAttributesBuilder::new()
                .with_context_api(api)
                .with_profile(profile)
                .build(handle);
            // SAFETY: the window outlives the context.
            unsafe { display.create_context(&config, &attributes) }
        };
        // An older context is of use only to say which version the driver has.
        let context = context_of(3, 3, GlProfile::Core)
            .or_else(|_| context_of(1, 0, GlProfile::Compatibility))
            .map_err(|error| {
                format!("Flaneur needs OpenGL 3.3, and the driver gave no context ({error})")
            })?;
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface.
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes) }?;
        let context = context.make_current(&surface)?;
        // A driver that cannot wait for the screen just draws more frames.
        surface
            .set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN))
            .ok();
        let size = window.inner_size();
        let native = Rc::new(Native {
            context,
            surface,
            window,
        });
        // SAFETY: the context is current, no other is ever made so, and the `Gpu` keeps it alive.
        let gpu = unsafe { Gpu::new(Rc::clone(&native), |name| display.get_proc_address(name)) }?;
        Ok((
            Self {
                native,
                size,
                shown: Instant::now(),
            },
            gpu,
        ))
    }

    pub(in crate::window) fn window(&self) -> &Window {
        &self.native.window
    }

    pub(in crate::window) fn size(&self) -> UVec2 {
        UVec2::new(self.size.width, self.size.height).max(UVec2::ONE)
    }

    pub(in crate::window) fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = size;
        if let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        {
            self.native
                .surface
                .resize(&self.native.context, width, height);
        }
    }

    /// Shows what has been drawn. A minimised window has no screen to wait for, and waits out `idle_frame`.
    pub(in crate::window) fn show(&mut self, idle_frame: Duration) {
        // A frame that cannot be shown, as while the screen is locked, is no reason to end the game.
        self.native.surface.swap_buffers(&self.native.context).ok();
        if self.size.width == 0 {
            background::sleep(idle_frame.saturating_sub(self.shown.elapsed()));
        }
        self.shown = Instant::now();
    }
}
