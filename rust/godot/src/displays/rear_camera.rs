use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, Engine, ICamera3D, MeshInstance3D, StandardMaterial3D, SubViewport};
use godot::prelude::*;

use super::{surface, viewer_distance_m};
use crate::cab::is_presenting;
use crate::engine::limits::mend;
use crate::engine::{Link, report, tree};
use crate::vehicle::Vehicle;

/// The render layer of the screens that show feeds. No feed sees it, or one would be drawn into itself.
const SCREEN_LAYER: u32 = 1 << 19;
/// What a camera is told as the engine makes it the current one.
const BECAME_CURRENT: i32 = 50;

/// The feeds of one vehicle that are due, in the order in which they render, and the last frame in which one did.
type Queue = (Vec<Link<RearCamera>>, u64);

thread_local! {
    static QUEUES: RefCell<HashMap<InstanceId, Queue>> = RefCell::default();
    static WATCHED_TREE: Cell<Link<SceneTree>> = Cell::default();
}

/// A reversing camera or a mirror. Frame it like any camera, under a `Vehicle`, and give it a `screen`. It never takes
/// the player's view, is dark with the engine off, and makes nothing on a headless server.
///
/// Each feed renders the world again, so a vehicle's feeds take turns: one in a frame.
#[derive(GodotClass)]
#[class(init, base = Camera3D)]
pub struct RearCamera {
    /// The mesh that shows the feed on its front. Its UVs must fill 0 to 1. It is moved to render layer 20.
    #[export]
    screen: Link<MeshInstance3D>,
    /// The feed's size, in pixels. Give it the shape of the screen.
    #[export]
    #[init(val = Vector2i::new(320, 200))]
    resolution: Vector2i,
    /// Swaps left and right, as a mirror does.
    #[export]
    mirror: bool,
    /// How often it renders, per second. 0 is at every frame, out of turn.
    #[export]
    #[init(val = 20.0)]
    refresh_hz: f64,
    /// With the viewer further than this from the screen it keeps its last picture, in m. 0 is no limit.
    #[export]
    #[init(val = 60.0)]
    max_distance: f64,

    feed: Option<Feed>,
    waited_s: f64,
    renders: i64,
    base: Base<Camera3D>,
}

struct Feed {
    viewport: Link<SubViewport>,
    twin: Link<Camera3D>,
    screen: Link<MeshInstance3D>,
    material: Gd<StandardMaterial3D>,
}

#[godot_api]
impl RearCamera {
    /// How many pictures it has rendered.
    #[func]
    fn get_render_count(&self) -> i64 {
        self.renders
    }

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self, 0.0..=1e9 => refresh_hz max_distance; }
    }

    fn period_s(&self) -> f64 {
        if self.refresh_hz > 0.0 { self.refresh_hz.recip() } else { 0.0 }
    }

    fn connect_screen(&mut self, mut screen: Gd<MeshInstance3D>) -> Feed {
        let known = self.feed.as_ref().and_then(|feed| feed.viewport.get().zip(feed.twin.get()));
        let (resolution, mut base) = (self.resolution, self.base_mut());
        let (viewport, twin) = known.unwrap_or_else(|| {
            let (mut viewport, mut twin) = (surface::add_viewport(&mut base, resolution), Camera3D::new_alloc());
            twin.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            viewport.add_child(&twin);
            (viewport, twin)
        });
        screen.set_layer_mask(SCREEN_LAYER);
        let mut material = surface::show_on(&mut screen, &viewport);
        material.set_albedo(Color::BLACK);
        Feed { viewport: Link::to(&viewport), twin: Link::to(&twin), screen: Link::to(&screen), material }
    }

    fn frame(&mut self) -> Option<()> {
        self.mend_exports().into_iter().for_each(|fault| report(&self.to_gd(), fault));
        let screen = self.screen.get().filter(|screen| screen.is_inside_tree())?;
        if self.feed.as_ref().is_none_or(|feed| feed.screen != self.screen) {
            self.feed = Some(self.connect_screen(screen.clone()));
        }
        let vehicle = tree::vehicle_of(&self.base()).and_then(|vehicle| vehicle.try_cast::<Vehicle>().ok());
        let powered = vehicle.as_ref().is_none_or(|vehicle| vehicle.bind().state().engine);
        let mut material = self.feed.as_ref()?.material.clone();
        if !powered && material.get_albedo() != Color::BLACK {
            material.set_albedo(Color::BLACK);
        }
        self.waited_s += self.base().get_process_delta_time();
        let near = || {
            self.max_distance == 0.0 || viewer_distance_m(&screen, screen.get_global_position()) <= self.max_distance
        };
        let due = powered && self.waited_s >= 0.999 * self.period_s() && screen.is_visible_in_tree() && near();
        let owner = vehicle.map(|vehicle| vehicle.instance_id()).filter(|_| self.refresh_hz > 0.0);
        if owner.map_or(due, |owner| take_turn(owner, Link::to(&self.to_gd()), due)) {
            self.render(&mut material);
        }
        Some(())
    }

    fn render(&mut self, material: &mut StandardMaterial3D) -> Option<()> {
        let feed = self.feed.as_ref()?;
        let (mut viewport, mut twin, mut this) = (feed.viewport.get()?, feed.twin.get()?, self.to_gd());
        for property in ["fov", "near", "far", "keep_aspect", "projection", "size", "environment"] {
            twin.set(property, &this.get(property));
        }
        twin.set_cull_mask(this.get_cull_mask() & !SCREEN_LAYER);
        twin.set_global_transform(this.get_global_transform_interpolated());
        viewport.set_size(self.resolution.clamp(Vector2i::splat(2), Vector2i::splat(surface::MAX_PIXELS)));
        viewport.set_update_mode(UpdateMode::ONCE);
        material.set_albedo(Color::WHITE);
        material.set_uv1_scale(Vector3::new(if self.mirror { -1.0 } else { 1.0 }, 1.0, 1.0));
        material.set_uv1_offset(Vector3::new(u8::from(self.mirror).into(), 0.0, 0.0));
        let period_s = self.period_s();
        (self.waited_s, self.renders) = ((self.waited_s - period_s).min(period_s / 2.0), self.renders + 1);
        Some(())
    }
}

#[godot_api]
impl ICamera3D for RearCamera {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            // A camera turns its own internal processing on and off.
            Node3DNotification::READY if is_presenting() => self.base_mut().set_process(true),
            Node3DNotification::PROCESS => _ = self.frame(),
            what if i32::from(what) == BECAME_CURRENT => {
                let link = Link::to(&self.to_gd());
                Callable::from_fn("give_view_back", move |_| _ = link.get().map(give_view_back)).call_deferred(&[]);
            }
            _ => {}
        }
    }
}

/// Whether `camera`, which is `due` or not, is the one feed of the vehicle `owner` to render in this frame.
fn take_turn(owner: InstanceId, camera: Link<RearCamera>, due: bool) -> bool {
    let frame = Engine::singleton().get_process_frames();
    QUEUES.with_borrow_mut(|queues| {
        if due && !queues.contains_key(&owner) {
            queues.retain(|owner, _| owner.lookup_validity());
            queues.insert(owner, (Vec::new(), u64::MAX));
        }
        let Some((queue, used)) = queues.get_mut(&owner) else { return false };
        let is_waiting =
            |other: &Link<RearCamera>| other.get().is_some_and(|other| other.is_inside_tree() && other.can_process());
        queue.retain(|other| if *other == camera { due } else { is_waiting(other) });
        if due && !queue.contains(&camera) {
            queue.push(camera);
        }
        let renders = due && queue.first() == Some(&camera) && *used != frame;
        if renders {
            queue.remove(0);
            *used = frame;
        }
        renders
    })
}

/// The engine makes the first camera of a viewport its current one. This hands that to a real camera: now, or as one comes.
fn give_view_back(mut rear: Gd<RearCamera>) -> Option<()> {
    let viewport = rear.get_viewport().filter(|_| rear.is_current())?;
    rear.clear_current_ex().enable_next(false).done();
    let adopt = |node: Gd<Node>| {
        let mut camera = node.try_cast::<Camera3D>().ok().filter(|camera| !camera.is_class("RearCamera"))?;
        camera
            .get_viewport()
            .filter(|viewport| viewport.get_camera_3d().is_none_or(|current| current.is_class("RearCamera")))?;
        camera.make_current();
        Some(())
    };
    viewport.find_children_ex("*").type_("Camera3D").owned(false).done().iter_shared().for_each(|node| _ = adopt(node));
    let mut tree = rear.get_tree();
    if viewport.get_camera_3d().is_none() && !WATCHED_TREE.replace(Link::to(&tree)).is(&tree) {
        let added = move |arguments: &[&Variant]| _ = arguments.first().and_then(|node| adopt(node.try_to().ok()?));
        tree.connect("node_added", &Callable::from_fn("adopt_camera", added));
    }
    Some(())
}
