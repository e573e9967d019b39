use godot::classes::notify::NodeNotification;
use godot::classes::{Camera3D, CollisionObject3D, InputEvent};
use godot::prelude::*;
use vehicle_core::Refusal;
use vehicle_core::drive::Controls;

use super::aim::{Gaze, Offer};
use super::prompts::Prompts;
use super::ride::Ride;
use super::{bindings, controls};
use crate::engine::limits::mend;
use crate::engine::settings::Layer;
use crate::engine::{Link, ToCore, code, report, tree};
use crate::seats::{Player, VehicleSeat, seat_of};
use crate::vehicle::Vehicle;

/// Lets a player use vehicles. Make it a child of the player's `CharacterBody3D`, or of any `Node3D`.
///
/// On foot it offers the seat or the door handle in the middle of the view. In a seat it stops the body's own
/// process and input callbacks, drives from the input actions, and shows its own camera; leaving gives all back.
/// It adds the input actions that the project lacks, and the vehicle layer to the body's collision mask.
/// Only the multiplayer authority of this node reads input and shows anything.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct VehicleRider {
    /// The camera that the player aims with on foot. Unset, it is the viewport's current one.
    #[export]
    camera: Link<Camera3D>,
    /// How far from the body's eye a seat or a handle is offered, in m. A vehicle refuses anything past 4 m.
    #[export]
    #[init(val = 3.0)]
    reach_m: f64,
    /// Whether a seated player looks from the seat or from behind the vehicle. `vehicle_camera` swaps them.
    #[export(enum = (Cab, Chase))]
    pub(super) view: i64,
    /// How far behind the vehicle the chase camera is, in m.
    #[export]
    #[init(val = 7.0)]
    chase_distance_m: f64,
    /// How far the mouse turns a seated player's head, in radians per pixel. It does so while it is captured, or
    /// while its right button is down.
    #[export]
    #[init(val = 0.003)]
    pub(super) mouse_sensitivity: f64,
    /// Whether it draws prompts and refusals. Turn it off to draw your own from `prompt_changed` and `refused`.
    #[export]
    #[init(val = true)]
    show_prompts: bool,
    /// Whether the body is hidden in the cab view, where the camera is inside its head.
    #[export]
    #[init(val = true)]
    hide_body_in_cab: bool,

    pub(super) ride: Option<Ride>,
    /// The last press came from a gamepad.
    pub(super) on_pad: bool,
    prompts: Prompts,
    base: Base<Node>,
}

#[godot_api]
impl VehicleRider {
    /// A `view`: from the seat's sit point.
    #[constant]
    pub const VIEW_CAB: i64 = 0;
    /// A `view`: from behind the vehicle.
    #[constant]
    pub const VIEW_CHASE: i64 = 1;

    /// The prompt changed, to `""` if nothing is offered. It is plain text, already translated.
    #[signal]
    fn prompt_changed(text: GString);
    /// A request was refused. `Vehicle.reason_text(reason)` is the sentence for the player.
    #[signal]
    fn refused(reason: GString);
    /// The body took a seat, by its own request or the game's.
    #[signal]
    fn seated(vehicle: Option<Gd<Vehicle>>, seat: Option<Gd<VehicleSeat>>);
    /// The body left its seat. `vehicle` is null if it was freed.
    #[signal]
    fn unseated(vehicle: Option<Gd<Vehicle>>);

    /// The vehicle that the body is in, or null.
    #[func]
    fn get_vehicle(&self) -> Option<Gd<Vehicle>> {
        self.ride?.vehicle.get()
    }

    /// The seat that the body is in, or null.
    #[func]
    fn get_seat(&self) -> Option<Gd<VehicleSeat>> {
        self.ride?.seat.get()
    }

    /// The prompt for what is looked at, such as `"[F] Open door"`; empty if there is none.
    #[func]
    fn get_prompt(&self) -> GString {
        self.prompts.prompt.as_str().into()
    }

    /// Does what the action key does: boards the seat or works the handle that is looked at, else works the door of
    /// its own seat. Returns why it was refused, `"no_target"` with nothing to act on, or `""`.
    #[func(gd_self)]
    fn interact(this: Gd<Self>) -> GString {
        RiderRef(this).interact().unwrap_or_else(|| code(Err(Refusal::NoTarget)))
    }

    /// Sends the dictionary `action`, as for `Vehicle.handle_action()`, to the vehicle that the body is in or looks
    /// at. Returns why it was refused, which is shown too, or `""`.
    #[func(gd_self)]
    fn request(this: Gd<Self>, action: Variant) -> GString {
        RiderRef(this).request(&action)
    }

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=1000.0 => reach_m chase_distance_m;
            -1.0..=1.0 => mouse_sensitivity;
            0.0..=1.0 => view;
        }
    }
}

#[godot_api]
impl INode for VehicleRider {
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as N;
        let work = match what {
            N::READY => RiderRef::start,
            N::INTERNAL_PHYSICS_PROCESS => RiderRef::tick,
            N::INTERNAL_PROCESS => RiderRef::frame,
            N::Unknown(tree::SEAT_CHANGED) => RiderRef::follow_seat,
            N::UNPARENTED | N::PREDELETE => RiderRef::quit,
            _ => return,
        };
        let this = RiderRef(self.to_gd());
        let _reentrant = self.base_mut();
        work(&this);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let (viewport, this) = (Link::from(this.get_viewport()), RiderRef(this));
        if this.is_local() && this.hear(&event) == Some(true) {
            viewport.get().inspect(|viewport| viewport.clone().set_input_as_handled());
        }
    }
}

/// A rider during work that runs scripts. It is borrowed only inside [`Self::with`].
pub struct RiderRef(Gd<VehicleRider>);

impl RiderRef {
    pub(super) fn node(&self) -> Option<Gd<VehicleRider>> {
        self.0.is_instance_valid().then(|| self.0.clone())
    }

    pub(super) fn with<R>(&self, step: impl FnOnce(&mut VehicleRider) -> R) -> Option<R> {
        Some(step(&mut self.node()?.bind_mut()))
    }

    fn emit(&self, signal: &str, arguments: &[Variant]) -> Option<()> {
        self.node()?.emit_signal(signal, arguments);
        Some(())
    }

    fn body(&self) -> Option<Gd<Node3D>> {
        self.node()?.get_parent()?.try_cast().ok()
    }

    /// Whether the player is at this screen.
    fn is_local(&self) -> bool {
        let Some(rider) = self.node().filter(|rider| rider.is_inside_tree() && self.body().is_some()) else {
            return false;
        };
        rider.get_multiplayer().is_none_or(|api| !api.has_multiplayer_peer()) || rider.is_multiplayer_authority()
    }

    fn start(&self) -> Option<()> {
        let mut rider = self.node()?;
        let Some(body) = self.body() else {
            report(&rider, "its parent must be the player's body, such as a CharacterBody3D. Move it there.");
            return None;
        };
        bindings::register();
        if let (None, Ok(mut body)) = (seat_of(&body), body.try_cast::<CollisionObject3D>()) {
            let mask = body.get_collision_mask();
            body.set_collision_mask(mask | Layer::Vehicle.bits());
        }
        rider.set_process_internal(true);
        rider.set_physics_process_internal(true);
        Some(())
    }

    fn tick(&self) -> Option<()> {
        for fault in self.with(VehicleRider::mend_exports)? {
            report(&self.node()?, fault);
        }
        self.follow_seat();
        let local = self.is_local();
        let dt = self.node()?.get_physics_process_delta_time();
        if local {
            self.drive(dt);
        }
        let prompt = local.then(|| self.prompt()).flatten().unwrap_or_default();
        if self.with(|rider| std::mem::replace(&mut rider.prompts.prompt, prompt.clone()) != prompt)? {
            self.emit("prompt_changed", vslice![prompt])?;
        }
        if self.with(|rider| local && rider.show_prompts && !rider.prompts.has_labels())? {
            let labels = Prompts::add_to(&mut self.node()?.upcast::<Node>());
            self.with(|rider| rider.prompts.use_labels(labels))?;
        }
        self.with(|rider| rider.prompts.draw(rider.show_prompts && local, dt))
    }

    fn frame(&self) -> Option<()> {
        let (hidden, body) = self.with(|rider| {
            let (dt, chasing) = (rider.base().get_process_delta_time(), rider.view == VehicleRider::VIEW_CHASE);
            rider.ride?.view?;
            rider.look_by_stick(dt);
            let ride = rider.ride.as_mut()?;
            let chase_m = Some(rider.chase_distance_m).filter(|distance| chasing && distance.is_finite());
            ride.view.as_mut()?.follow(ride.vehicle.get()?, &ride.seat.get()?, chase_m, dt);
            let hidden = rider.hide_body_in_cab && !chasing;
            Some((hidden, ride.body_to_flip(hidden)))
        })??;
        body?.set_visible(!hidden);
        Some(())
    }

    /// Begins or ends the ride if the body has taken or left a seat.
    fn follow_seat(&self) -> Option<()> {
        let seat = Link::from(self.body().and_then(|body| seat_of(&body)));
        if let Some(ride) = self.with(|rider| rider.ride.take_if(|ride| ride.seat != seat))? {
            ride.end();
            self.emit("unseated", vslice![ride.vehicle.get()])?;
            return self.follow_seat();
        }
        let seat = seat.get().filter(|_| self.with(|rider| rider.ride.is_none()) == Some(true))?;
        let vehicle = tree::vehicle_of(&seat)?.try_cast::<Vehicle>().ok()?;
        let camera = self.is_local().then(|| self.node()?.get_viewport()?.get_camera_3d());
        let ride = Ride::begin(&mut self.node()?.upcast::<Node>(), self.body()?, vehicle, &seat, camera);
        self.with(|rider| rider.ride = Some(ride))?;
        self.frame();
        self.emit("seated", vslice![ride.vehicle.get(), ride.seat.get()])
    }

    /// Lets go of the controls and of the body, which keeps its seat.
    fn quit(&self) -> Option<()> {
        let ride = self.with(|rider| rider.ride.take())??;
        let player = ride.seat.get().and_then(|seat| seat.bind().occupant.get()).to_variant();
        for request in [controls::input_request(Controls::default()), controls::horn_request(false, false)] {
            if let Some(vehicle) = ride.vehicle.get() {
                Vehicle::handle_action(vehicle, player.clone(), request.to_variant());
            }
        }
        ride.end();
        Some(())
    }

    fn offer(&self) -> Option<Offer> {
        let (ride, camera, reach_m) = self.with(|rider| (rider.ride, rider.camera.get(), rider.reach_m))?;
        let body = self.body().filter(|body| body.is_inside_tree())?;
        let Some(ride) = ride else {
            let camera =
                camera.or_else(|| body.get_viewport()?.get_camera_3d()).filter(|camera| camera.is_inside_tree())?;
            let gaze = Gaze { camera: camera.get_global_transform(), eye: Player(body.clone()).eye(), reach_m };
            return Offer::find(&body, None, &gaze);
        };
        let (vehicle, seat) = (ride.vehicle.get().filter(|vehicle| vehicle.is_inside_tree())?, ride.seat.get()?);
        self.with(|rider| rider.view == VehicleRider::VIEW_CAB).filter(|&in_cab| in_cab)?;
        let head = ride.view?.head(&vehicle, &seat, vehicle.get_global_transform());
        Offer::find(&body, Some(&seat), &Gaze { camera: head, eye: head.origin.core(), reach_m })
    }

    fn prompt(&self) -> Option<String> {
        let offer = self.offer()?;
        offer.prompt(&self.body()?, &bindings::label("action", self.with(|rider| rider.on_pad)?))
    }

    /// Does what is offered. `None` if nothing is.
    pub(super) fn interact(&self) -> Option<GString> {
        let offer = self.offer().or_else(|| Offer::own_door(&self.with(|rider| rider.get_seat())??))?;
        Some(self.ask(offer.vehicle, &offer.action.to_variant()))
    }

    pub(super) fn request(&self, action: &Variant) -> GString {
        let ridden = self.with(|rider| rider.ride.map(|ride| ride.vehicle)).flatten();
        self.ask(ridden.or_else(|| Some(self.offer()?.vehicle)).unwrap_or_default(), action)
    }

    /// Sends `action` and shows its refusal.
    fn ask(&self, vehicle: Link<Vehicle>, action: &Variant) -> GString {
        let reason = self.send(vehicle, action);
        self.with(|rider| rider.prompts.refuse(Vehicle::reason_text(reason.clone()).into()));
        if !reason.is_empty() {
            self.emit("refused", vslice![reason]);
        }
        reason
    }

    /// The one way from a rider to a vehicle.
    pub(super) fn send(&self, vehicle: Link<Vehicle>, action: &Variant) -> GString {
        let Some(vehicle) = vehicle.get() else { return code(Err(Refusal::NoTarget)) };
        Vehicle::handle_action(vehicle, self.body().to_variant(), action.clone())
    }
}
