use glam::DVec3;
use godot::classes::{MeshInstance3D, VehicleWheel3D};
use godot::prelude::*;
use vehicle_core::rig::{Hub, Name, Role};

use crate::engine::{ToCore, shapes, tree};

const GROUP: &str = "vehicle_model";

/// A road wheel of a model, with every node that turns as one with it.
pub struct ModelWheel {
    pub hub: Hub,
    pub nodes: Vec<Gd<Node3D>>,
}

/// The parts of a vehicle's model, found by name.
#[derive(Default)]
pub struct Model {
    pub wheels: Vec<ModelWheel>,
    pub steering_wheel: Option<Gd<Node3D>>,
    pub collision: Vec<Gd<MeshInstance3D>>,
}

impl Model {
    /// The models among a vehicle's `descendants`: the nodes in the group, else the children that hold a wheel.
    pub fn roots(vehicle: &Gd<Node>, descendants: &[Gd<Node>]) -> Vec<Gd<Node3D>> {
        let mut roots: Vec<Gd<Node3D>> = Vec::new();
        for node in tree::of_class::<Node3D>(descendants).filter(|node| node.is_in_group(GROUP)) {
            if !roots.iter().any(|root| root.is_ancestor_of(&node)) {
                roots.push(node);
            }
        }
        if roots.is_empty() {
            let wheels = tree::of_class::<MeshInstance3D>(descendants).map(Gd::upcast::<Node3D>);
            let wheels: Vec<_> = wheels.filter(|mesh| role(mesh) == Role::RoadWheel || is_made_wheel(mesh)).collect();
            let holds_wheel =
                |child: &Gd<Node3D>| wheels.iter().any(|mesh| child == mesh || child.is_ancestor_of(mesh));
            // One such name is more likely a dust cloud or a sound than a model.
            roots.extend(tree::children::<Node3D>(vehicle).filter(|child| wheels.len() > 1 && holds_wheel(child)));
        }
        roots
    }

    /// Reads the models `roots` of `vehicle`, whose wheels have `radius_m` where there is no mesh to measure.
    pub fn read(roots: &[Gd<Node3D>], vehicle: &Gd<Node>, radius_m: f64) -> Self {
        let mut model = Self::default();
        for root in roots {
            // A model's own name says nothing of its parts, unless it is one mesh.
            let single = root.clone().try_cast::<MeshInstance3D>().is_ok();
            let tops = if single { vec![root.clone()] } else { tree::children(root).collect() };
            tops.iter().for_each(|top| model.visit(top, vehicle, radius_m));
        }
        let mut hubs: Vec<Hub> = model.wheels.iter().map(|wheel| wheel.hub).collect();
        vehicle_core::rig::front_wheels(&mut hubs);
        model.wheels.iter_mut().zip(hubs).for_each(|(wheel, hub)| wheel.hub = hub);
        model
    }

    fn visit(&mut self, node: &Gd<Node3D>, vehicle: &Gd<Node>, radius_m: f64) {
        let role = role(node);
        match role {
            Role::Collision => return self.collision.extend(shapes::meshes(node)),
            Role::SteeringWheel => {
                let is_wheel = |node: &Gd<Node3D>| is_importers_wheel(node) || name(node).says_wheel();
                if self.steering_wheel.as_ref().is_none_or(|found| !is_wheel(found) && is_wheel(node)) {
                    tree::return_to_rest(&mut node.clone());
                    self.steering_wheel = Some(node.clone());
                }
                if is_wheel(node) {
                    return;
                }
            }
            Role::Spare => return,
            Role::RoadWheel | Role::Other => {}
        }
        let mut below = Self { steering_wheel: self.steering_wheel.take(), ..Self::default() };
        tree::children::<Node3D>(node).for_each(|child| below.visit(&child, vehicle, radius_m));
        self.steering_wheel = below.steering_wheel;
        self.collision.extend(below.collision);
        // A node that holds several wheels only groups them.
        if role == Role::RoadWheel && below.wheels.len() < 2 {
            tree::return_to_rest(&mut node.clone());
            below.wheels = Vec::from_iter(measure(node, vehicle, radius_m));
        }
        below.wheels.into_iter().for_each(|wheel| self.add_wheel(wheel));
    }

    /// A rim beside its tyre, or another level of detail, is the same wheel.
    fn add_wheel(&mut self, wheel: ModelWheel) {
        let same = |known: &&mut ModelWheel| known.hub.centre.distance(wheel.hub.centre) < 0.5 * known.hub.radius_m;
        match self.wheels.iter_mut().find(same) {
            Some(known) => {
                known.hub.radius_m = known.hub.radius_m.max(wheel.hub.radius_m);
                known.nodes.extend(wheel.nodes);
            }
            None => self.wheels.push(wheel),
        }
    }
}

fn name(node: &Node3D) -> Name {
    Name::new(&node.get_name().to_string())
}

fn is_importers_wheel(node: &Gd<Node3D>) -> bool {
    node.clone().try_cast::<VehicleWheel3D>().is_ok()
}

fn is_made_wheel(mesh: &Gd<Node3D>) -> bool {
    mesh.get_parent_node_3d().is_some_and(|parent| is_importers_wheel(&parent))
}

fn role(node: &Gd<Node3D>) -> Role {
    name(node).role(is_importers_wheel(node))
}

fn measure(node: &Gd<Node3D>, vehicle: &Gd<Node>, fallback_radius_m: f64) -> Option<ModelWheel> {
    let pivot = tree::pose_in(node, vehicle).translation;
    let radii = shapes::meshes(node).into_iter().map(|mesh| {
        // Along the mesh's own axes, since a wheel turned about its axle has larger bounds along the vehicle's.
        let basis = tree::pose_in(&mesh, vehicle).matrix3;
        let axes = [basis.x_axis, basis.y_axis, basis.z_axis];
        let size = mesh.get_aabb().size.core() * DVec3::from(axes.map(DVec3::length));
        let axle = DVec3::from(axes.map(|axis| axis.normalize_or_zero().x.abs())).max_position();
        (size.element_sum() - size[axle]) / 4.0
    });
    let radius_m = radii.reduce(f64::max).or(is_importers_wheel(node).then_some(fallback_radius_m))?;
    let middle = shapes::drawn(node, vehicle).map_or(pivot, |bounds| bounds.centre());
    // The pivot is the truer axle of a low-poly wheel, where the modeller put it on the axle at all.
    let on_axle = pivot.with_x(middle.x);
    let centre = if on_axle.distance(middle) < 0.15 * radius_m { on_axle } else { middle };
    let hub = Hub { centre, radius_m, front: name(node).says_front() };
    (centre.is_finite() && radius_m > 1e-3).then(|| ModelWheel { hub, nodes: vec![node.clone()] })
}
