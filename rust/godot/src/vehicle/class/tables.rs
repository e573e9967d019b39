//! The exports that come in sets: five for each sound, and two for each state.

/// Declares the vehicle's struct, with the exports of each listed sound and state where the lists stand.
macro_rules! with_sounds_and_states {
    (
        $(#[$($attribute:tt)*])* pub struct $class:ident {
            fields { $($before:tt)* }
            sounds { $($sound:ident $when:literal: $db:literal, $falloff:literal, $distance:literal, $attenuation:literal;)* }
            fields { $($between:tt)* }
            states { $($state:ident)* }
            fields { $($after:tt)* }
        }
    ) => { pastey::paste! {
        $(#[$($attribute)*])*
        pub struct $class {
            $($before)*
            $(
                #[doc = "The sound " $when ". Unset, it is the addon's own."]
                #[export]
                pub(super) [<sfx_ $sound>]: Option<Gd<AudioStream>>,
                #[doc = "The volume of `sfx_" $sound "`, in dB."]
                #[export]
                #[init(val = $db)]
                [<sfx_ $sound _db>]: f64,
                #[doc = "`sfx_" $sound "` is at that volume up to this distance, in m."]
                #[export]
                #[init(val = $falloff)]
                [<sfx_ $sound _falloff>]: f64,
                #[doc = "`sfx_" $sound "` is silent past this distance, in m."]
                #[export]
                #[init(val = $distance)]
                [<sfx_ $sound _distance>]: f64,
                #[doc = "How `sfx_" $sound "` fades with the distance d: as 1/d, as 1/d², as its logarithm, or not at all."]
                #[export(enum = (Realistic, VeryShort, FarReaching, Flat))]
                #[init(val = $attenuation)]
                [<sfx_ $sound _attenuation>]: i64,
            )*
            $($between)*
            $(
                #[doc = "The model's animation that loops while it is " $state ". Empty falls through to the next state."]
                #[export]
                [<animation_ $state>]: GString,
                #[doc = "The sound that loops while it is " $state ", as loud as the engine. Unset falls through to the next state."]
                #[export]
                [<sound_ $state>]: Option<Gd<AudioStream>>,
            )*
            $($after)*
        }

        impl $class {
            /// The voice of a sound that is in the table.
            pub(super) fn listed_voice(&self, sound: Sound) -> Option<Voice> {
                match sound {
                    $(Sound::[<$sound:camel>] => Some(Voice {
                        stream: self.[<sfx_ $sound>].clone(),
                        db: self.[<sfx_ $sound _db>],
                        falloff_m: self.[<sfx_ $sound _falloff>],
                        distance_m: self.[<sfx_ $sound _distance>],
                        attenuation: self.[<sfx_ $sound _attenuation>],
                    }),)*
                    _ => None,
                }
            }

            pub(super) fn mend_listed_sounds(&mut self) -> Vec<String> {
                crate::engine::limits::mend! { self,
                    -200.0..=80.0 => $([<sfx_ $sound _db>])*;
                    0.0..=1e9 => $([<sfx_ $sound _falloff>] [<sfx_ $sound _distance>])*;
                    0.0..=3.0 => $([<sfx_ $sound _attenuation>])*;
                }
            }

            /// The animation and the sound of `state`.
            pub(super) fn looks_of(&self, state: State) -> (&GString, &Option<Gd<AudioStream>>) {
                match state {
                    $(State::[<$state:camel>] => (&self.[<animation_ $state>], &self.[<sound_ $state>]),)*
                }
            }
        }
    } };
}

pub(super) use with_sounds_and_states;
