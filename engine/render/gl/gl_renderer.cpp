#include <mote/gl_renderer.hpp>
#include <utility>

#include "render/gl/device.hpp"

namespace mote {

/// Outlives contexts.
class GlRenderer::Impl {
 public:
  explicit Impl(Loader loader) : loader_(std::move(loader)) {}
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  ~Impl() {
    // A game often shuts its window library down first. That unloads the driver, and the loader then finds nothing.
    if (device_ && loader_("glIsSampler") && device_->is_current()) device_->release();
  }

  /// For the current context, made anew if that has changed.
  Result<gl::Device*> device() {
    if (!device_ || !device_->is_current()) {
      Result<std::unique_ptr<gl::Device>> fresh = gl::Device::create(loader_);
      if (!fresh) return tl::unexpected(fresh.error());
      device_ = std::move(*fresh);
    }
    return device_.get();
  }

  [[nodiscard]] const gl::Atlas& atlas() const { return device_->atlas(); }

 private:
  Loader loader_;
  std::unique_ptr<gl::Device> device_;
};

Result<GlRenderer> GlRenderer::create(Loader loader) {
  auto impl = std::make_unique<Impl>(std::move(loader));
  if (const Result<gl::Device*> device = impl->device(); !device) return tl::unexpected(device.error());
  return GlRenderer(std::move(impl));
}

Result<GlRenderer> GlRenderer::create(FunctionLoader loader) {
  if (!loader) return create(Loader{});
  return create(Loader([loader](const char* name) { return reinterpret_cast<void*>(loader(name)); }));
}

GlRenderer::GlRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

DrawReport GlRenderer::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
  const Result<gl::Device*> device = impl_->device();
  return device ? (*device)->draw(list, camera, options) : DrawReport{.error = device.error()};
}

Result<void> GlRenderer::upload(const Material& material) {
  return impl_->device().and_then([&](gl::Device* device) { return device->upload(material); });
}

std::size_t GlRenderer::texture_count() const { return impl_->atlas().picture_count(); }

std::size_t GlRenderer::texture_bytes() const { return impl_->atlas().bytes(); }

}  // namespace mote
