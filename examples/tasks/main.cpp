// A task list whose app, apps/list.html, is written by hand and uses no library.
#include <algorithm>
#include <mutex>
#include <vitrine/server.hpp>

namespace {

struct Task {
  int id = 0;
  std::string title;
  bool done = false;
};
void describe(vitrine::Fields<Task>& fields) {
  fields.add("id", &Task::id);
  fields.add("title", &Task::title);
  fields.add("done", &Task::done);
}

struct Tasks {
  std::vector<Task> tasks;
};
void describe(vitrine::Fields<Tasks>& fields) {
  fields.add("tasks", &Tasks::tasks);
}

struct NewTask {
  std::string title;
};
void describe(vitrine::Fields<NewTask>& fields) {
  fields.add("title", &NewTask::title, {.max_length = 200, .pattern = "\\S"});
}

struct Tick {
  int id = 0;
  bool done = true;
};
void describe(vitrine::Fields<Tick>& fields) {
  fields.add("id", &Tick::id);
  fields.add("done", &Tick::done, {.required = false});
}

// Handlers run on several threads at once, so what they share has a lock.
class Board {
 public:
  Tasks all() {
    const std::scoped_lock lock(mutex_);
    return {tasks_};
  }

  Tasks add(const std::string& title) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back({.id = static_cast<int>(tasks_.size()) + 1, .title = title});
    return {tasks_};
  }

  Tasks tick(const Tick& tick) {
    const std::scoped_lock lock(mutex_);
    const auto task = std::ranges::find(tasks_, tick.id, &Task::id);
    if (task == tasks_.end()) throw vitrine::tool_error("There is no task with that id.");
    task->done = tick.done;
    return {tasks_};
  }

 private:
  std::mutex mutex_;
  std::vector<Task> tasks_{{1, "Read the tutorial", true}, {2, "Write a tool", false}};
};

}  // namespace

int main(int argc, char** argv) {
  Board board;
  vitrine::Server server({.name = "tasks", .version = "1.0"});

  server.tool(
      {.name = "list_tasks", .description = "Show the tasks", .read_only = true, .app = {"list"}},
      [&] { return board.all(); });

  server.tool({.name = "tick_task",
               .description = "Mark a task as done or open",
               .destructive = false,
               .idempotent = true,
               .visibility = vitrine::Visibility::app},
              [&](const Tick& in) {
                Tasks tasks = board.tick(in);
                server.resource_updated("tasks://all");
                return tasks;
              });

  server.tool(
      {.name = "add_task", .description = "Add a task", .destructive = false, .app = {"list"}},
      [&](const NewTask& in) {
        Tasks tasks = board.add(in.title);
        server.resource_updated("tasks://all");
        return tasks;
      });

  server.resource({.uri = "tasks://all", .name = "tasks", .description = "Every task, as JSON"},
                  [&] { return board.all(); });

  server.prompt({.name = "break_down", .description = "Split a task into steps"},
                [](const NewTask& in) { return "Add a task for each step of: " + in.title; });

  return vitrine::run(server, argc, argv);
}
