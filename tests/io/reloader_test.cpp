#include <mote/reloader.hpp>
#include <thread>

#include "io/samples.hpp"

namespace mote::test {
namespace {

class Reloading : public testing::Test {
 protected:
  static std::string sized(const std::string& size) {
    return plist_with(member("particleLifespan", "1") + member("duration", "-1") + member("startParticleSize", size) +
                      member("finishParticleSize", "-1") + member("textureFileName", "dot.png"));
  }

  void SetUp() override {
    folder_.write("dot.png", sample_file("rgba.png"));
    effect_ = must(reloader_.watch(folder_.write("a.plist", sized("8"))));
    playing_ = world_.play(*effect_);
    world_.update(0.2f);
  }

  float newest_size() {
    world_.update(0.1f);
    return world_.particles(playing_).back().size;
  }
  Alpha alpha() { return effect_->current().definition().emitters[0].sprite.texture->alpha(); }

  ScratchFolder folder_;
  Reloader reloader_{{}, std::chrono::milliseconds(0)};
  World world_;
  std::optional<WatchedEffect> effect_;
  EffectHandle playing_;
};

TEST_F(Reloading, AChangeOfWhatIsPremultipliedReachesTheDrawList) {
  const auto drawn_alpha = [&] { return world_.draw_list().runs.front().material->texture->alpha(); };
  EXPECT_EQ(drawn_alpha(), Alpha::premultiplied);
  folder_.write("a.plist", replaced(sized("8"), "</dict>", member("premultiplyAlpha", "none") + "</dict>"));
  ASSERT_EQ(reloader_.poll(world_).size(), 1U);
  EXPECT_EQ(drawn_alpha(), Alpha::straight);
}

TEST_F(Reloading, ASaveInPlaceOrByRenameChangesWhatIsPlaying) {
  EXPECT_TRUE(reloader_.poll(world_).empty());
  folder_.write("a.plist", sized("16"));
  ASSERT_EQ(reloader_.poll(world_).size(), 1U);
  EXPECT_EQ(newest_size(), 16);
  EXPECT_EQ(world_.particles(playing_).front().size, 8);

  const auto earlier = std::filesystem::last_write_time(folder_ / "a.plist") - std::chrono::hours(1);
  std::filesystem::last_write_time(folder_.write("new", sized("32")), earlier);
  std::filesystem::rename(folder_ / "new", folder_ / "a.plist");
  ASSERT_EQ(reloader_.poll(world_).size(), 1U);
  EXPECT_EQ(newest_size(), 32);
  EXPECT_TRUE(reloader_.poll(world_).empty());
}

TEST_F(Reloading, SeesASecondSaveWithTheSameTimeAndLength) {
  const auto time = std::filesystem::file_time_type::clock::now() + std::chrono::seconds(1);
  for (const char* size : {"5", "6"}) {
    std::filesystem::last_write_time(folder_.write("a.plist", sized(size)), time);
    EXPECT_EQ(reloader_.poll(world_).size(), 1U);
  }
  EXPECT_EQ(newest_size(), 6);
}

TEST_F(Reloading, ABadFileIsReportedOnceAndTheLastGoodVersionStays) {
  folder_.write("a.plist", sized("16").substr(0, 150));
  EXPECT_EQ(error_of(reloader_.poll(world_).at(0).effect).problem, Problem::bad_syntax);
  EXPECT_TRUE(reloader_.poll(world_).empty());
  std::filesystem::remove(folder_ / "a.plist");
  EXPECT_EQ(error_of(reloader_.poll(world_).at(0).effect).problem, Problem::file_access);
  EXPECT_EQ(newest_size(), 8);
  folder_.write("a.plist", sized("16"));
  EXPECT_TRUE(reloader_.poll(world_).at(0).effect);
  EXPECT_EQ(newest_size(), 16);
}

TEST_F(Reloading, AFileThatNeverLoadedIsReportedOnceItIsMended) {
  EXPECT_EQ(error_of(reloader_.watch(folder_ / "b.plist")).problem, Problem::file_access);
  EXPECT_TRUE(reloader_.poll(world_).empty());
  folder_.write("b.plist", sized("huge"));
  EXPECT_EQ(error_of(reloader_.poll(world_).at(0).effect).problem, Problem::bad_value);
  EXPECT_EQ(error_of(reloader_.watch(folder_ / "b.plist")).problem, Problem::bad_value);
  folder_.write("b.plist", sized("16"));
  const std::vector<Reload> reloads = reloader_.poll(world_);
  ASSERT_EQ(reloads.size(), 1U);
  EXPECT_TRUE(must(reloads[0].effect) == must(reloader_.watch(folder_ / "b.plist")).current());
  EXPECT_EQ(newest_size(), 8);
}

TEST_F(Reloading, BringsAnEffectThatWasRolledBackUpToDateAgain) {
  Snapshot snapshot;
  world_.save(snapshot);
  folder_.write("a.plist", sized("16"));
  ASSERT_EQ(reloader_.poll(world_).size(), 1U);
  world_.restore(snapshot);
  EXPECT_TRUE(reloader_.poll(world_).empty());
  EXPECT_EQ(newest_size(), 16);
}

TEST_F(Reloading, FollowsThePictureButNotHalfOfIt) {
  folder_.write("dot.png", sample_file("rgb.png").substr(0, 40));
  EXPECT_EQ(error_of(reloader_.poll(world_).at(0).effect).problem, Problem::bad_picture);
  std::filesystem::remove(folder_ / "dot.png");
  EXPECT_EQ(error_of(reloader_.poll(world_).at(0).effect).problem, Problem::missing_picture);
  EXPECT_EQ(alpha(), Alpha::premultiplied);
  folder_.write("dot.png", sample_file("rgb.png"));
  EXPECT_TRUE(reloader_.poll(world_).at(0).effect);
  EXPECT_EQ(alpha(), Alpha::straight);
}

TEST_F(Reloading, LooksAtEveryFileWithinAPeriodUntilItIsForgotten) {
  constexpr std::chrono::milliseconds kPeriod(20);
  Reloader reloader({}, kPeriod);
  const Keys names{"b.plist", "c.plist", "d.plist"};
  for (const std::string& name : names) must(reloader.watch(folder_.write(name, sized("1"))));
  for (const std::string& name : names) folder_.write(name, sized("10"));
  reloader.forget(folder_ / "c.plist");
  std::this_thread::sleep_for(kPeriod + kPeriod / 10);
  EXPECT_EQ(reloader.poll(world_).size(), 2U);
}

}  // namespace
}  // namespace mote::test
