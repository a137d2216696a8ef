// The command line of the `mote` program. Each command's work is in its own folder, behind a struct of options.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "common/arguments.hpp"
#include "common/open_options.hpp"
#include "common/report.hpp"
#include "editor/commands.hpp"
#include "export/render_command.hpp"
#include "files/commands.hpp"
#include "measure/bench_command.hpp"
#include "measure/dump_command.hpp"

namespace mote::tools {
namespace {

/// A subcommand, and the options that its flags fill in.
template <class Options>
struct Command {
  CLI::App& flags;
  Options& options;
};

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "mote " MOTE_VERSION);
    app_.require_subcommand(0, 1);
    app_.failure_message([](const CLI::App* app, const CLI::Error& error) {
      return "error: " + CLI::FailureMessage::simple(app, error);
    });
    app_.footer("FILE is a path, or the name of a shipped effect such as fire. Each command has --help.");
  }

  template <class Options>
  Command<Options> add(const char* name, const char* summary, Exit (*work)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* flags = app_.add_subcommand(name, summary);
    flags->callback([this, work, options] { exit_ = work(*options); });
    return {*flags, *options};
  }

  Exit run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::done : Exit::bad_usage;
    }
    if (app_.get_subcommands().empty()) std::fputs(app_.help().c_str(), stderr);
    return exit_;
  }

 private:
  CLI::App app_{"Plays, edits, checks and exports 2D particle effects.", "mote"};
  Exit exit_ = Exit::bad_usage;
};

/// How one kind of value is written.
template <class T>
struct Spelling {
  const char* name;
  std::string advice;
  std::function<std::optional<T>(std::string_view)> parse;
};

template <class T>
Spelling<T> within(const char* name, std::optional<T> (*parse)(std::string_view), T least, T most) {
  std::ostringstream advice;
  advice << (std::is_integral_v<T> ? "a whole number" : "a number") << " from " << least << " to " << most;
  return {name, advice.str(), [=](std::string_view text) {
            const std::optional<T> value = parse(text);
            return value && *value >= least && *value <= most ? value : std::nullopt;
          }};
}

template <class Target, class T>
CLI::Option* add_value(CLI::App& flags, const char* name, Target& target, const Spelling<T>& spelling,
                       const char* help) {
  const auto read = [=, &target](const std::string& text) {
    const std::optional<T> value = spelling.parse(text);
    if (!value) throw CLI::ValidationError(name, "\"" + text + "\" is not " + spelling.advice);
    target = *value;
  };
  return flags.add_option_function<std::string>(name, read, help)->type_name(spelling.name);
}

std::string needs_key_and_value(const std::string& text) {
  return text.find('=') == std::string::npos ? "write KEY=VALUE" : "";
}

void add_assets_flag(CLI::App& flags, std::string& assets) {
  flags.add_option("--assets", assets, "A further folder that textures may be under")->check(CLI::ExistingDirectory);
}

void add_open_flags(CLI::App& flags, OpenOptions& options) {
  flags.add_option("--set", options.overrides, "Plays with a key of the file changed; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->check(needs_key_and_value);
  add_assets_flag(flags, options.assets);
}

template <class Options>
void add_window_flags(CLI::App& flags, Options& options) {
  add_open_flags(flags, options.open);
  flags.add_option("--scale", options.scale, "The size of the controls; by default, as suits the screen")
      ->check(CLI::Range(0.75, 4.0));
}

void add_window_commands(Program& program) {
  auto play = program.add("play", "Plays effects in a window, and follows changes to their files", run_play);
  play.flags.add_option("FILE", play.options.files, "Files and folders; by default, the shipped gallery");
  add_window_flags(play.flags, play.options);

  auto edit = program.add("edit", "Opens the editor", run_edit);
  edit.flags.add_option("FILE", edit.options.file, "By default, it starts from the shipped gallery");
  add_window_flags(edit.flags, edit.options);
}

void add_render_command(Program& program) {
  auto [flags, options] = program.add("render", "Writes a picture, an animation or a sprite sheet", run_render);
  ExportOptions& picture = options.picture;
  const auto seconds = within("S", parse_number, 0.0f, 3600.0f);
  flags.add_option("FILE", options.files, "One effect. Several, a folder or none (all shipped) give a contact sheet");
  flags.add_option("-o,--output", options.output, "A .png, or an animated .gif or .webp")->type_name("OUT")->required();
  flags.add_flag("--force", options.force, "Replaces OUT even if it is no picture of that format");
  add_value(flags, "--time", picture.time, seconds, "The moment of a still, or the length of an animation or sheet");
  add_value(flags, "--start", picture.start, seconds, "When an animation or sheet starts");
  add_value(flags, "--size", picture.size, Spelling<Extent>{"WxH", "a size such as 640x360", parse_extent},
            "Of one frame (512x512; 128x128 in a sprite sheet)");
  add_value(flags, "--sheet", picture.sheet, Spelling<Extent>{"CxR", "columns and rows such as 8x4", parse_extent},
            "Lays the frames out as a sprite sheet");
  add_value(flags, "--view", picture.view, Spelling<Rect>{"X,Y,W,H", "a box such as -100,0,200,300", parse_rect},
            "The left, bottom, width and height of what to show, from the emitter");
  add_value(flags, "--background", picture.background,
            Spelling<Color>{"COLOUR", "a colour such as '#203040', black or transparent", parse_color},
            "#rrggbb, #rrggbbaa or a name (transparent; dark for a GIF or a contact sheet)");
  add_value(flags, "--seed", picture.seed, within("N", parse_whole, 0U, UINT32_MAX), "Picks the random numbers (0)");
  add_value(flags, "--fps", picture.fps, within("N", parse_number, 1.0f, 240.0f), "Of an animation (25)");
  add_value(flags, "--quality", picture.quality, within("N", parse_number, 0.0f, 100.0f),
            "Makes a WebP lossy and small: 0 to 100");
  flags.add_flag("--seamless", picture.seamless, "Makes the particles of an endless effect repeat with the clip");
  add_open_flags(flags, options.open);
}

void add_dump_command(Program& program) {
  auto [flags, options] = program.add("dump", "Prints each particle of chosen frames as CSV", run_dump);
  const Spelling<std::vector<Interval>> list{"A,B-C,...", "a list such as 1,30,60-90", parse_intervals};
  flags.add_option("FILE", options.file, "The effect")->required();
  add_value(flags, "--frames", options.frames, list, "After how many updates to print")->required();
  add_value(flags, "--fps", options.fps, within("N", parse_number, 0.001f, 1e6f), "Updates a second (60)");
  add_value(flags, "--seeds", options.seeds, list, "Plays once with each seed (0)");
  add_open_flags(flags, options.open);
}

void add_bench_command(Program& program) {
  auto [flags, options] = program.add("bench", "Times an effect's update and DrawList in its steady state", run_bench);
  flags.add_option("FILE", options.file, "The effect")->required();
  add_value(flags, "--emitters", options.emitters, within("N", parse_whole, 1U, 1'000'000U),
            "Copies to play at once (1)");
  add_value(flags, "--threads", options.threads, within("N", parse_whole, 1U, 256U), "Threads to share the work (1)");
  flags.add_flag("--json", options.json, "Prints one JSON object");
  add_open_flags(flags, options.open);
}

void add_file_commands(Program& program) {
  {
    auto [flags, options] = program.add("check", "Diagnoses files and folders", run_check);
    flags.add_option("PATH", options.paths, "Files, or folders to search at any depth")->required();
    flags.add_flag("--strict", options.strict, "Fails on warnings too");
    flags.add_flag("--json", options.json, "Prints the diagnostics to standard output, as JSON");
    add_open_flags(flags, options.open);
  }
  {
    auto [flags, options] = program.add("get", "Prints a file's values", run_get);
    flags.add_option("FILE", options.file, "The effect")->required();
    flags.add_option("KEY", options.keys, "A key, or a path such as forces[0].strength; with none, all of them");
  }
  {
    auto [flags, options] = program.add("set", "Changes values in a file, and nothing else", run_set);
    flags.add_option("FILE", options.file, "The effect")->required();
    flags
        .add_option("ASSIGNMENT", options.assignments,
                    "An index one past a list's end adds an entry: forces[0].type=wind")
        ->type_name("KEY=VALUE")
        ->required()
        ->check(needs_key_and_value);
    add_assets_flag(flags, options.assets);
  }
  {
    auto [flags, options] = program.add("convert", "Writes an effect as a plist, pex or JSON file", run_convert);
    flags.add_option("IN", options.input, "The effect")->required();
    flags.add_option("OUT", options.output, "The new file, whose extension picks the format")->required();
    CLI::Option* embed = flags.add_flag("--embed", options.embed, "Puts the textures into the new file");
    flags.add_flag("--extract", options.extract, "Puts the textures beside the new file")->excludes(embed);
    flags.add_flag("--force", options.force, "Replaces OUT if it exists");
    add_assets_flag(flags, options.assets);
  }
}

}  // namespace
}  // namespace mote::tools

int main(int argc, char** argv) {
  using namespace mote::tools;
  try {
    Program program;
    add_window_commands(program);
    add_render_command(program);
    add_dump_command(program);
    add_bench_command(program);
    add_file_commands(program);
    const Exit exit = program.run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
    std::perror("error: cannot write to standard output");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return static_cast<int>(Exit::failed);
}
