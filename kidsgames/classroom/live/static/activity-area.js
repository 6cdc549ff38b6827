// The part of a page that shows the class's activity. Each kind of activity has a view for each kind of page.
//
// A view is made as `new View(container, context)`, in an empty container. That happens again after
// every lost connection, and the server then sends all that the view needs. The context has:
//
//   send(action)   Sends an action to the activity. It arrives once, and in order.
//   id, name       The activity's id, which is new whenever its work starts afresh, and its name.
//   direct(action) Sends a teacher's action on the class (directing.py). A pupil's page does not have it.
//   controls       The view's part of the bar at the bottom. Only the projector has this.
//   nameOf(pupil)  A pupil's name. Only the teacher's private view has this.
//
// A view has `receive(message)`, and may have `close()`. On the private view, `redraw()` is called if
// the pupils' names have changed.

export class ActivityArea {
  /** `views` has a class for each kind of activity. `extras` are added to each view's context. */
  constructor(container, views, connection, extras = {}) {
    Object.assign(this, { container, views, connection, extras });
  }

  /** Show the activity with this id, kind and name, or with null show none. */
  open(activity) {
    this.view?.close?.();
    this.container.replaceChildren();
    this.container.dataset.kind = activity?.kind ?? "";
    const send = (action) => this.connection.send(action, activity.id);
    this.activity = activity;
    this.view = activity && new this.views[activity.kind](this.container, { ...this.extras, ...activity, send });
  }
}
