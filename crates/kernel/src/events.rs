//! What has just happened. Events are news and not state: no hash, save or fork holds them.

use std::any::Any;

/// A queue for each type of event that has ever been sent.
#[derive(Default)]
pub(crate) struct Events(Vec<Box<dyn Queue>>);

trait Queue: Any + Send + Sync {
    fn clear(&mut self);
}

impl<T: Any + Send + Sync> Queue for Vec<T> {
    fn clear(&mut self) {
        Vec::clear(self);
    }
}

impl Events {
    pub(crate) fn send<T: Any + Send + Sync>(&mut self, event: T) {
        match self.0.iter_mut().find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<Vec<T>>())
        {
            Some(queue) => queue.push(event),
            None => self.0.push(Box::new(vec![event])),
        }
    }

    pub(crate) fn read<T: Any>(&self) -> &[T] {
        let queue = self.0.iter().find_map(|it| (&**it as &dyn Any).downcast_ref::<Vec<T>>());
        queue.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(|queue| queue.clear());
    }
}

impl Clone for Events {
    fn clone(&self) -> Self {
        Self::default()
    }
}
