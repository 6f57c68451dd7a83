from rollcast.apps.lesson.progress import Progress
from rollcast.apps.lesson.room.classroom import Classroom
from rollcast.notebook.requests import Request


def restart_room():
    """Leave what a kernel that dies leaves: the config folder, and no more."""
    if (old := Classroom.latest) and old.is_open:
        old._catch_up()
        old._port = None
        old.server.shut(old.phones)  # without a word to the phones
        old.close()
    Classroom.latest = None
    Progress.opened.clear()


def do(lesson, verb, **args):
    return lesson._handle(Request({"do": verb, "args": args}, []))


def reveal(lesson):
    do(lesson, "answer", step=lesson.step)


def seen(learner):
    """Its view as of now. Views that were sent before a message is heard arrive before the reply."""
    learner.ask()
    return learner.view


def predict(learner, guess):
    return learner.ask(token=seen(learner)["token"], guess=guess)


def was_right(learner):
    view = seen(learner)
    return view["guess"] and view["guess"] in view["board"]["question"]["correct"]
