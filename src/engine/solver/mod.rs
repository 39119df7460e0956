//! Virtual connections and the exact solver.
