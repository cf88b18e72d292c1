//! Adam (Kingma and Ba, 2015), and the schedules of its learning rate.
//!
//! Each caller keeps the two moments in the layout that suits its weights.

/// Smaller numbers are made 0, since processors are very slow with subnormal floats.
const NEGLIGIBLE: f32 = 1e-18;

#[derive(Debug, Clone, Copy)]
pub struct Adam {
    /// The decay of the running mean of the gradient.
    pub beta1: f32,
    /// The decay of the running mean of its square.
    pub beta2: f32,
    pub epsilon: f32,
}

impl Adam {
    pub const STANDARD: Adam = Adam { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 };

    /// With no momentum, and squares that are never forgotten, Adam is AdaGrad. That suits sparse
    /// features, since a rare one keeps a long step while a common one settles.
    pub const ADAGRAD: Adam = Adam { beta1: 0.0, beta2: 1.0 - f32::EPSILON, epsilon: 0.0 };

    /// Adds one weight's gradient to its moments, and returns its step for a learning rate of 1.
    #[inline(always)]
    pub fn step(self, gradient: f32, mean: &mut f32, square: &mut f32) -> f32 {
        let gradient = flush_to_zero(gradient);
        *mean = flush_to_zero(*mean + (1.0 - self.beta1) * (gradient - *mean));
        *square = flush_to_zero(*square + (1.0 - self.beta2) * (gradient * gradient - *square));
        *mean / (square.sqrt() + self.epsilon)
    }

    /// The learning rate, corrected for the moments having started at 0 so many steps ago.
    pub fn bias_corrected(self, rate: f32, steps: u64) -> f32 {
        let filled = |beta: f32| 1.0 - beta.powf(steps as f32);
        rate * filled(self.beta2).sqrt() / filled(self.beta1)
    }
}

#[inline(always)]
pub fn flush_to_zero(number: f32) -> f32 {
    if number.abs() < NEGLIGIBLE { 0.0 } else { number }
}

/// Falls from a rate at the first step to 0 after the last.
pub fn linear_decay(rate: f32, step: usize, steps: usize) -> f32 {
    rate * (1.0 - step as f32 / steps as f32)
}

/// Falls to a fraction of the rate, as the part of the run that is done goes from 0 to 1.
pub fn cosine_decay(rate: f32, done: f32, final_fraction: f32) -> f32 {
    let cosine = (done * std::f32::consts::PI).cos();
    rate * (final_fraction + (1.0 - final_fraction) * (1.0 + cosine) / 2.0)
}

/// For a run with no set end. After a time of 1 the rate has fallen by the root of 2.
pub fn inverse_root_decay(rate: f32, time: f32) -> f32 {
    rate / (1.0 + time).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_step_is_the_rate_whatever_the_size_of_the_gradient() {
        for gradient in [1e-3, 1.0, -1e4_f32] {
            let step = Adam::STANDARD.step(gradient, &mut 0.0, &mut 0.0);
            let moved = Adam::STANDARD.bias_corrected(0.1, 1) * step;
            assert!((moved - 0.1 * gradient.signum()).abs() < 1e-4, "{moved}");
        }
    }

    #[test]
    fn adam_finds_the_minimum_of_a_parabola() {
        let (mut weight, mut mean, mut square) = (0.0_f32, 0.0, 0.0);
        for step in 0..500 {
            let rate = Adam::STANDARD.bias_corrected(linear_decay(0.1, step, 500), step as u64 + 1);
            weight -= rate * Adam::STANDARD.step(2.0 * (weight - 3.0), &mut mean, &mut square);
        }
        assert!((weight - 3.0).abs() < 1e-3, "{weight}");
    }

    #[test]
    fn adagrad_divides_by_the_root_of_the_sum_of_squares() {
        let (mut random, mut mean, mut square) = (fastrand::Rng::with_seed(1), 0.0, 0.0);
        let (rate, mut sum) = (Adam::ADAGRAD.bias_corrected(1.0, 1), 0.0);
        for _ in 0..100_000 {
            let gradient = 0.1 + random.f32();
            sum += gradient * gradient;
            let moved = rate * Adam::ADAGRAD.step(gradient, &mut mean, &mut square);
            assert!((moved * sum.sqrt() / gradient - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn the_schedules_start_at_the_rate_and_end_where_they_say() {
        assert_eq!([0, 5, 10].map(|step| linear_decay(2.0, step, 10)), [2.0, 1.0, 0.0]);
        assert_eq!([0.0, 1.0].map(|done| cosine_decay(2.0, done, 0.25)), [2.0, 0.5]);
        assert_eq!([0.0, 3.0].map(|time| inverse_root_decay(2.0, time)), [2.0, 1.0]);
    }
}
