//! tfhe-ntt's product modulo x^n + 1, on its narrowest plan for the modulus.

use aligned_vec::{AVec, avec};
use bytemuck::{cast_slice, cast_slice_mut};
use tfhe_ntt::{native64, prime32, prime64};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

enum Plan {
    Prime32(prime32::Plan),
    Primes64(Vec<prime64::Plan>),
    /// Modulo 2^64, through five 32-bit primes. Holds the residues of both operands.
    Wrapping64(Box<native64::Plan32>, AVec<u32>),
    /// The same through three 50-bit primes, on a CPU with IFMA.
    #[cfg(target_arch = "x86_64")]
    WrappingIfma(Box<native64::Plan52>, AVec<u64>),
}

/// A plan and its two operands, whose words are 32 bits wide for a modulus below 2^32.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Product {
    n: usize,
    plan: Plan,
    a: AVec<u64>,
    b: AVec<u64>,
}

macro_rules! multiply_in_place {
    ($plan:expr, $a:expr, $b:expr) => {{
        $plan.fwd($a);
        $plan.fwd($b);
        $plan.mul_assign_normalize($a, $b);
        $plan.inv($a);
    }};
}

fn split<T, const PARTS: usize>(words: &mut [T], n: usize) -> [&mut [T]; PARTS] {
    let mut parts = words.chunks_exact_mut(n);
    std::array::from_fn(|_| parts.next().unwrap())
}

/// The steps of `negacyclic_polymul`, without its ten allocations.
fn multiply_wrapping(plan: &native64::Plan32, residues: &mut [u32], a: &mut [u64], b: &[u64]) {
    let n = a.len();
    let (left, right) = residues.split_at_mut(5 * n);
    let [a0, a1, a2, a3, a4] = split(left, n);
    let [b0, b1, b2, b3, b4] = split(right, n);
    plan.fwd(a, a0, a1, a2, a3, a4);
    plan.fwd(b, b0, b1, b2, b3, b4);
    plan.ntt_0().mul_assign_normalize(a0, b0);
    plan.ntt_1().mul_assign_normalize(a1, b1);
    plan.ntt_2().mul_assign_normalize(a2, b2);
    plan.ntt_3().mul_assign_normalize(a3, b3);
    plan.ntt_4().mul_assign_normalize(a4, b4);
    plan.inv(a, a0, a1, a2, a3, a4);
}

#[cfg(target_arch = "x86_64")]
fn multiply_ifma(plan: &native64::Plan52, residues: &mut [u64], a: &mut [u64], b: &[u64]) {
    let [a0, a1, a2, b0, b1, b2] = split(residues, a.len());
    plan.fwd(a, a0, a1, a2);
    plan.fwd(b, b0, b1, b2);
    plan.ntt_0().mul_assign_normalize(a0, b0);
    plan.ntt_1().mul_assign_normalize(a1, b1);
    plan.ntt_2().mul_assign_normalize(a2, b2);
    plan.inv(a, a0, a1, a2);
}

impl Product {
    /// Copies both operands in, since the transforms overwrite them.
    pub fn load(&mut self, a: &[u8], b: &[u8]) {
        cast_slice_mut(&mut self.a).copy_from_slice(a);
        cast_slice_mut(&mut self.b).copy_from_slice(b);
    }

    pub fn result(&self) -> &[u8] {
        cast_slice(&self.a)
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Product {
    /// `moduli` are NTT primes, or a single 0 that stands for 2^64.
    pub fn new(n: usize, moduli: &[u64]) -> Product {
        const NO_PLAN: &str = "tfhe-ntt has no plan for this ring";
        let (plan, words) = match *moduli {
            #[cfg(target_arch = "x86_64")]
            [0] if native64::Plan52::is_available() => {
                let plan = native64::Plan52::try_new(n).expect(NO_PLAN);
                (Plan::WrappingIfma(Box::new(plan), avec![0; 6 * n]), n)
            }
            [0] => {
                let plan = native64::Plan32::try_new(n).expect(NO_PLAN);
                (Plan::Wrapping64(Box::new(plan), avec![0; 10 * n]), n)
            }
            [q] if q < 1 << 32 => {
                let plan = prime32::Plan::try_new(n, q as u32).expect(NO_PLAN);
                (Plan::Prime32(plan), n / 2)
            }
            _ => {
                let plans = moduli
                    .iter()
                    .map(|&q| prime64::Plan::try_new(n, q).expect(NO_PLAN));
                (Plan::Primes64(plans.collect()), n * moduli.len())
            }
        };
        Product {
            n,
            plan,
            a: avec![0; words],
            b: avec![0; words],
        }
    }

    /// The addresses of both operands.
    pub fn layout(&mut self) -> Vec<usize> {
        vec![self.a.as_mut_ptr() as usize, self.b.as_mut_ptr() as usize]
    }

    /// Leaves the product in the first operand.
    pub fn multiply(&mut self) {
        let Product { n, plan, a, b } = self;
        match plan {
            Plan::Prime32(plan) => multiply_in_place!(plan, cast_slice_mut(a), cast_slice_mut(b)),
            Plan::Primes64(plans) => {
                let operands = a.chunks_exact_mut(*n).zip(b.chunks_exact_mut(*n));
                for (plan, (a, b)) in plans.iter().zip(operands) {
                    multiply_in_place!(plan, a, b);
                }
            }
            Plan::Wrapping64(plan, residues) => multiply_wrapping(plan, residues, a, b),
            #[cfg(target_arch = "x86_64")]
            Plan::WrappingIfma(plan, residues) => multiply_ifma(plan, residues, a, b),
        }
    }
}
