//! These types hold what an author says must always be so. None of it makes hardware.

use super::Expr;

/// This is one `[[promise]]`, as it was written. [`Scene::resolve`](crate::Scene::resolve) gives it a meaning.
#[derive(Clone, Debug)]
pub struct Promise {
    pub name: String,
    /// This gives the file and line where the promise was written.
    pub location: String,
    pub wording: Wording,
}

/// This is the text of a [`Claim`].
#[derive(Clone, Debug)]
pub struct Wording {
    pub expression: String,
    /// This is the name of the kind that `for` gives.
    pub each: Option<String>,
}

/// A claim is true or false after each step. Working it out changes nothing.
#[derive(Clone, Debug)]
pub struct Claim {
    /// If this is set, the claim is about every living sprite of this kind.
    pub each: Option<usize>,
    pub condition: Expr,
    /// These are worked out before the step. The condition reads the results as its locals.
    pub earlier: Vec<Expr>,
}

impl Claim {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.earlier.iter().chain([&self.condition])
    }
}
