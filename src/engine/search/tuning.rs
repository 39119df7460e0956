/// The constants of the search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The weight of a move's prior against its value.
    pub exploration: f32,
    /// How many times as much the root explores.
    pub root_boost: f32,
    /// How much worse than its position an untried move is taken to be, once most of the prior is
    /// tried.
    pub untried_penalty: f32,
    /// The power to which the root's priors are raised. A poor try costs the root one playout,
    /// while further down it would spoil an average too.
    pub root_flattening: f32,
    /// How much of a position's utility is its value between careless players. That still tells
    /// moves apart in a game that is decided in theory, such as one with a handicap.
    pub careless_weight: f32,
    /// How much of the network's mean error after the same local exchange is taken off a first look.
    pub correction: f32,
}

impl Tuning {
    /// Levels 1 to 7 keep these for good, because users' ratings refer to their strength. The coach,
    /// whose thresholds were set with them, and training use them too.
    pub const FROZEN: Tuning = Tuning {
        exploration: 1.2,
        root_boost: 1.0,
        untried_penalty: 0.25,
        root_flattening: 0.6,
        careless_weight: 0.0,
        correction: 0.0,
    };

    /// The default, but for settings such as `exploration=1,untried-penalty=0.2`. `None` for an
    /// unknown name, or a value outside 0 to 10.
    pub fn parse(settings: &str) -> Option<Tuning> {
        let mut tuning = Tuning::default();
        for setting in settings.split(',') {
            let (name, value) = setting.split_once('=')?;
            let constant = match name {
                "exploration" => &mut tuning.exploration,
                "root-boost" => &mut tuning.root_boost,
                "correction" => &mut tuning.correction,
                "untried-penalty" => &mut tuning.untried_penalty,
                "root-flattening" => &mut tuning.root_flattening,
                "careless-weight" => &mut tuning.careless_weight,
                _ => return None,
            };
            *constant = value.parse().ok().filter(|value| (0.0..=10.0).contains(value))?;
        }
        Some(tuning)
    }
}

impl Default for Tuning {
    /// Level 8's constants.
    fn default() -> Tuning {
        Tuning {
            exploration: 0.85,
            root_boost: 1.8,
            root_flattening: 0.45,
            correction: 0.35,
            ..Tuning::FROZEN
        }
    }
}
