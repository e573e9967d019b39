//! The rules work in `f64`; the engine works in `real`.

use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;
use vehicle_core::Bounds;

pub trait ToCore {
    type Core;
    fn core(self) -> Self::Core;
}

pub trait ToEngine {
    type Engine;
    fn engine(self) -> Self::Engine;
}

impl ToCore for Vector3 {
    type Core = DVec3;
    fn core(self) -> DVec3 {
        DVec3::new(self.x.as_f64(), self.y.as_f64(), self.z.as_f64())
    }
}

impl ToEngine for DVec3 {
    type Engine = Vector3;
    fn engine(self) -> Vector3 {
        Vector3::new(self.x as real, self.y as real, self.z as real)
    }
}

impl ToCore for Basis {
    type Core = DMat3;
    fn core(self) -> DMat3 {
        DMat3::from_cols(self.col_a().core(), self.col_b().core(), self.col_c().core())
    }
}

impl ToEngine for DMat3 {
    type Engine = Basis;
    fn engine(self) -> Basis {
        Basis::from_cols(self.x_axis.engine(), self.y_axis.engine(), self.z_axis.engine())
    }
}

impl ToCore for Transform3D {
    type Core = DAffine3;
    fn core(self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.basis.core(), self.origin.core())
    }
}

impl ToEngine for DAffine3 {
    type Engine = Transform3D;
    fn engine(self) -> Transform3D {
        Transform3D::new(self.matrix3.engine(), self.translation.engine())
    }
}

impl ToCore for Aabb {
    type Core = Bounds;
    fn core(self) -> Bounds {
        Bounds { min: self.position.core(), max: self.end().core() }
    }
}
