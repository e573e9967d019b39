use glam::{DAffine3, DVec3};
use godot::prelude::*;
use vehicle_core::Bounds;
use vehicle_core::rig::{Blockout, Hub, mean_hub};

use super::{Model, Moving, blockout, hull, paint};
use crate::engine::{ToEngine, in_editor, tree};

const BLOCKOUT_TYRES: [&str; 4] = ["TyreFL", "TyreFR", "TyreRL", "TyreRR"];

/// The exports that a rig is built from. When one changes, it is built again.
#[derive(Clone, Copy, PartialEq)]
pub struct Plan {
    pub blockout: Blockout,
    pub cargo_bay: Bounds,
    pub measure_wheels: bool,
    pub spin_axis: DVec3,
    /// Whether the rear and the front wheels are driven.
    pub driven: [bool; 2],
    pub tint_driven: bool,
    pub show_cargo_bay: bool,
    pub show_physics_wheels: bool,
}

/// A wheel of the rig, before it has a spring.
pub struct RigWheel {
    pub hub: Hub,
    pub driven: bool,
    /// It comes from a model, which stands as it was drawn.
    pub modelled: bool,
    /// What is drawn; the first is the tyre.
    pub drawn: Vec<Moving>,
    /// What it spins about, in the vehicle's frame, pointing right.
    pub axle: DVec3,
}

/// What was built.
#[derive(Default)]
pub struct Rig {
    pub wheels: Vec<RigWheel>,
    pub steering_wheel: Option<Moving>,
    /// The bounds of each collision shape.
    pub hull: Vec<Bounds>,
}

impl Rig {
    /// Replaces all that was generated under `vehicle` with the rig for `plan` and the models `roots`. The
    /// designer's `own_shapes` collide too, and for a model they replace the blockout's boxes.
    pub fn build(vehicle: &mut Gd<Node>, plan: &Plan, roots: &[Gd<Node3D>], own_shapes: &[Bounds]) -> Self {
        tree::clear_generated(vehicle);
        let model = Model::read(roots, vehicle, plan.blockout.wheel_radius);
        let origin = roots.first().map_or(DVec3::ZERO, |root| tree::pose_in(root, vehicle).translation);
        let mut drawn = if roots.is_empty() { blockout::body(&plan.blockout) } else { Node3D::new_alloc() };
        tree::add_generated(vehicle, &drawn, "Blockout");
        if plan.show_cargo_bay {
            let mut marker = paint::drawn_box(&plan.cargo_bay, &paint::material(Color::from_rgba(0.2, 0.7, 1.0, 0.12)));
            marker.set_name("CargoBay");
            drawn.add_child(&marker);
        }

        let from_model = !model.wheels.is_empty();
        let mut wheels: Vec<(Hub, Vec<Gd<Node3D>>)> =
            model.wheels.into_iter().map(|wheel| (wheel.hub, wheel.nodes)).collect();
        for (mut hub, name) in plan.blockout.hubs().into_iter().zip(BLOCKOUT_TYRES).filter(|_| !from_model) {
            hub.centre += origin;
            let tinted = plan.tint_driven && plan.driven[usize::from(hub.front)];
            let mut tyre = blockout::tyre(&hub, plan.blockout.wheel_width, tinted);
            tyre.set_name(name);
            drawn.add_child(&tyre);
            wheels.push((hub, vec![tyre]));
        }

        let mut hull = hull::add_convex(vehicle, &model.collision).unwrap_or_else(|| {
            if !roots.is_empty() && !own_shapes.is_empty() {
                return Vec::new();
            }
            let hubs: Vec<Hub> = wheels.iter().map(|(hub, _)| *hub).collect();
            let offset = if from_model { plan.blockout.offset_over(mean_hub(&hubs)) } else { origin };
            hull::add_boxes(vehicle, plan.blockout.hull().iter().map(|piece| piece.shifted(offset)).collect())
        });
        hull.extend(own_shapes);
        if in_editor() {
            // Nothing moves there, and taking charge of a model's nodes would leave marks to be saved.
            return Self { hull, ..Self::default() };
        }
        if plan.cargo_bay.size().min_element() > 0.01 {
            hull::add_cargo_area(vehicle, &plan.cargo_bay);
        }
        let mut wheels: Vec<_> =
            wheels.into_iter().map(|(hub, nodes)| RigWheel::new(hub, &nodes, from_model, vehicle, plan)).collect();
        for wheel in wheels.iter_mut().filter(|_| plan.show_physics_wheels) {
            let material = paint::material(Color::from_rgba(1.0, 0.0, 1.0, 0.5));
            let mut marker = paint::drawn_wheel(wheel.hub.radius_m, 1.5 * wheel.hub.radius_m, &material);
            marker.set_position(wheel.hub.centre.engine());
            drawn.add_child(&marker);
            wheel.drawn.push(Moving::new(&marker.upcast(), vehicle));
        }
        Self { wheels, steering_wheel: model.steering_wheel.map(|node| Moving::new(&node, vehicle)), hull }
    }
}

impl RigWheel {
    fn new(mut hub: Hub, nodes: &[Gd<Node3D>], modelled: bool, vehicle: &Gd<Node>, plan: &Plan) -> Self {
        if !plan.measure_wheels {
            hub.radius_m = plan.blockout.wheel_radius;
        }
        let drawn: Vec<Moving> = nodes.iter().map(|node| Moving::new(node, vehicle)).collect();
        let rest = drawn.first().map_or(DAffine3::IDENTITY, |tyre| tyre.rest);
        // The export can lean the axle, as camber does, but cannot stand a wheel on its edge or turn it backwards.
        let axle = rest.transform_vector3(plan.spin_axis).normalize_or(DVec3::X);
        let axle = if axle.x.abs() > 0.85 { axle * axle.x.signum() } else { DVec3::X };
        Self { hub, driven: plan.driven[usize::from(hub.front)], modelled, drawn, axle }
    }
}
