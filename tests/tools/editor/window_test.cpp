// Drives the real program under Xvfb, with xdotool. Each step waits for its result, however slow the machine.
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mote/image.hpp>
#include <optional>

#include "support/program.hpp"
#include "tools/editor/fixtures.hpp"

namespace mote::editor {
namespace {

using testing::HasSubstr;

/// A shell command in the background, which is killed when this goes.
class Background {
 public:
  explicit Background(std::string command) {
    command = "exec " + command;
    std::array<std::string, 2> words{"sh", "-c"};
    std::array<char*, 4> arguments{words[0].data(), words[1].data(), command.data(), nullptr};
    EXPECT_EQ(posix_spawnp(&pid_, "sh", nullptr, nullptr, arguments.data(), environ), 0);
  }
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() { end(SIGKILL); }

  void end(int signal) {
    if (exit_status()) return;
    kill(pid_, signal);
    waitpid(pid_, &status_.emplace(), 0);
  }
  /// Nothing while it runs.
  std::optional<int> exit_status() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) status_ = status;
    return status_;
  }

 private:
  pid_t pid_ = 0;
  std::optional<int> status_;
};

class WindowTest : public testing::Test {
 protected:
  void SetUp() override {
    if (std::system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") != 0)
      GTEST_SKIP() << "needs Xvfb and xdotool";
    server.emplace("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -r >" + quoted("display") +
                   " 2>/dev/null");
    ASSERT_TRUE(eventually([&] { return folder.read("display").ends_with('\n'); }));
    environment = "env -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 LC_ALL=C.UTF-8 XDG_DATA_HOME=" + quoted("data") +
                  " DISPLAY=:" + std::to_string(std::stoi(folder.read("display"))) + " ";
  }
  void TearDown() override {
    program.reset();
    if (server) server->end(SIGTERM);
  }

  [[nodiscard]] std::string quoted(std::string_view name) const { return test::shell_quoted(folder / name); }

  void start(const std::string& arguments, const std::string& title) {
    program.emplace(environment + test::shell_quoted(MOTE_PROGRAM) + " " + arguments + " --scale 1 >" + quoted("log") +
                    " 2>&1");
    ASSERT_TRUE(has_title(title)) << folder.read("log");
    xdotool("search --name mote windowfocus --sync");
  }

  std::string xdotool(const std::string& arguments) {
    const int status = std::system((environment + "xdotool " + arguments + " >" + quoted("said") + " 2>&1").c_str());
    return status == 0 ? folder.read("said") : "";
  }

  [[nodiscard]] bool has_title(const std::string& title) {
    return eventually([&] { return xdotool("search --onlyvisible --name mote getwindowname") == title + "\n"; });
  }

  /// Leaves the mouse on the first number of the first row that matches.
  void find_parameter(const std::string& key) {
    xdotool("key ctrl+f type " + key);
    xdotool("mousemove 1080 157");
  }

  void type_pool_size() {
    find_parameter("maxp");
    xdotool("click 1 type 75");
    xdotool("key Return");
  }

  /// Whether the recovery copy has what `type_pool_size` typed, and its note is written too.
  [[nodiscard]] bool has_kept_pool_size() const {
    const auto holds = [&](const std::string& files_and_text) {
      return std::system(("grep -rqs --include=" + files_and_text + " " + quoted("data")).c_str()) == 0;
    };
    return holds("'*.plist' '>75<'") && holds("'*.origin' spark");
  }

  void expect_saved(std::string_view old_part, std::string_view new_part) {
    xdotool("key ctrl+s");
    ASSERT_TRUE(has_title("spark.plist - mote"));
    EXPECT_EQ(folder.read("spark.plist"), replaced(kSparkFile, old_part, new_part));
  }

  test::ScratchFolder folder;
  std::string file = test::shell_quoted(folder.write("spark.plist", kSparkFile));
  std::string environment;
  std::optional<Background> server;
  std::optional<Background> program;
};

TEST_F(WindowTest, OpenChangeUndoRedoAndSaveGiveAOneLineDiff) {
  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  type_pool_size();
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  xdotool("key ctrl+z");
  ASSERT_TRUE(has_title("spark.plist - mote"));
  xdotool("key ctrl+shift+z");
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  ASSERT_NO_FATAL_FAILURE(expect_saved("<integer>40<", "<integer>75<"));

  // However many frames a drag takes, one undo takes it back.
  xdotool("mousedown 1 mousemove_relative 20 0");
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  xdotool("mousemove_relative 20 0 mouseup 1 key ctrl+z");
  ASSERT_TRUE(has_title("spark.plist - mote"));
  xdotool("key ctrl+q");
  EXPECT_TRUE(eventually([&] { return program->exit_status() == 0; }));
}

TEST_F(WindowTest, UnsavedWorkSurvivesAKillAndAQuit) {
  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  type_pool_size();
  ASSERT_TRUE(eventually([&] { return has_kept_pool_size(); }));
  program->end(SIGKILL);

  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  xdotool("mousemove 1235 58 click 1");  // Recover.
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  xdotool("key ctrl+q key Return");  // It asks, and the answer is Save.
  EXPECT_TRUE(eventually([&] { return program->exit_status() == 0; }));
  EXPECT_EQ(folder.read("spark.plist"), replaced(kSparkFile, "<integer>40<", "<integer>75<"));
}

TEST_F(WindowTest, RecoveredWorkReplacesANewerFileOnlyWhenTold) {
  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  type_pool_size();
  ASSERT_TRUE(eventually([&] { return has_kept_pool_size(); }));
  program->end(SIGKILL);
  const std::string theirs = replaced(kSparkFile, ">100<", ">250<");
  folder.write("spark.plist", theirs);

  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  xdotool("mousemove 1235 58 click 1");  // Recover.
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  xdotool("key ctrl+s mousemove 1235 58 click 1");  // Save, which is refused, and Reload.
  ASSERT_TRUE(has_title("spark.plist - mote"));
  EXPECT_EQ(folder.read("spark.plist"), theirs);
}

TEST_F(WindowTest, SaveAsAsksBeforeItWritesAFileThatLosesPartOfTheEffect) {
  ASSERT_NO_FATAL_FAILURE(start("edit hit", "hit.plist - mote"));
  const auto answer_with = [&](std::string_view name) {
    xdotool("sleep 1 key ctrl+a type " + quoted(name));
    xdotool("key Return");
  };
  xdotool("key ctrl+s");
  answer_with("hit.pex");
  xdotool("sleep 1 key Return");  // It asks, and the answer is to save a plist instead.
  answer_with("whole.plist");
  ASSERT_TRUE(has_title("whole.plist - mote"));
  EXPECT_FALSE(std::filesystem::exists(folder / "hit.pex"));
}

TEST_F(WindowTest, TheWayUpHasASwitch) {
  ASSERT_NO_FATAL_FAILURE(start("edit " + file, "spark.plist - mote"));
  find_parameter("ycoord");
  xdotool("mousemove 1045 157 click 1");
  ASSERT_TRUE(has_title("*spark.plist - mote"));
  expect_saved("</dict>", "  <key>yCoordFlipped</key>\r\n  <integer>-1</integer>\r\n</dict>");
}

TEST_F(WindowTest, PlayFollowsItsFileAndSwitchesEffect) {
  ASSERT_NO_FATAL_FAILURE(start("play " + file + " fire", "spark - mote play"));
  folder.write("spark.plist", replaced(kSparkFile, ">100<", ">fast<"));
  EXPECT_TRUE(eventually([&] { return folder.read("log").find("spark.plist:9: error: speed") != std::string::npos; }));
  folder.write("spark.plist", replaced(kSparkFile, ">100<", ">50<"));
  EXPECT_TRUE(eventually([&] { return folder.read("log").find("reloaded") != std::string::npos; }));
  xdotool("key Down");
  EXPECT_TRUE(has_title("fire - mote play"));
  xdotool("key Escape");
  EXPECT_TRUE(eventually([&] { return program->exit_status() == 0; }));
}

#ifdef MOTE_DROP_PROGRAM
class DropTest : public WindowTest {
 protected:
  /// `name` is within the folder, and spelled as in a URI.
  void drop(std::string_view name) {
    const std::string window = std::to_string(std::stoul(xdotool("search --onlyvisible --name mote")));
    Background source(environment + test::shell_quoted(MOTE_DROP_PROGRAM) + " " + window + " file://" + quoted(name));
    EXPECT_TRUE(eventually([&] { return source.exit_status() == 0; }));
  }
};

TEST_F(DropTest, TheEditorOpensAnEffectAndTakesAPictureAsItsTexture) {
  folder.write("a dot.png", encode_png(*Texture::soft_dot()).value());
  ASSERT_NO_FATAL_FAILURE(start("edit fire", "fire.plist - mote"));
  drop("spark.plist");
  ASSERT_TRUE(has_title("spark.plist - mote"));
  drop("a%20dot.png");
  // It asks, and the answer is Texture.
  ASSERT_TRUE(eventually(
      [&] { return xdotool("key Return search --onlyvisible --name mote getwindowname").starts_with('*'); }));
  expect_saved("</dict>", "  <key>textureFileName</key>\r\n  <string>a dot.png</string>\r\n</dict>");
}

TEST_F(DropTest, ThePlayerTakesInAFolderAndFollowsABadFileInIt) {
  folder.write("more/ember.plist", replaced(kSparkFile, ">100<", ">fast<"));
  ASSERT_NO_FATAL_FAILURE(start("play " + file, "spark - mote play"));
  drop("more");
  ASSERT_TRUE(has_title("ember - mote play"));
  EXPECT_THAT(folder.read("log"), HasSubstr("ember.plist:9: error: speed"));
  folder.write("more/ember.plist", kSparkFile);
  EXPECT_TRUE(eventually([&] { return folder.read("log").find("reloaded") != std::string::npos; }));
}
#endif

TEST(WindowCommands, WithoutADisplayTheyFailAndSayWhatToDo) {
  for (const char* command : {"play", "edit"}) {
    const test::Outcome outcome = test::run_mote({command, "fire"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("no display"), HasSubstr("mote render")));
  }
}

TEST(WindowCommands, AFileThatCannotBeShownIsReportedBeforeAnyWindowOpens) {
  const test::ScratchFolder folder;
  const std::string file = folder.write("bad.plist", replaced(kSparkFile, "100</real>", "100</integer>"));
  for (const char* command : {"play", "edit"}) {
    const test::Outcome outcome = test::run_mote({command, file});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.plist:9: error: </integer>"));
  }
}

}  // namespace
}  // namespace mote::editor
