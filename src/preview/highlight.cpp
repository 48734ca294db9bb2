#include "preview/highlight.hpp"

#include <algorithm>
#include <cmath>

#include "preview/ink.hpp"
#include "render/frame_list.hpp"
#include "render/survey_frames.hpp"
#include "render/view.hpp"
#include "render/visiting_sink.hpp"

namespace fxreel {
namespace {

constexpr PixelSize survey_box{144, 144};
constexpr Seconds surveyed_span = 8;  // later times are tried for layers that start then, or if all is blank
constexpr Seconds longest_surveyed_span = 120;
constexpr Seconds longest_whole_loop = 3;  // an effect that is over by then is shown from start to end
constexpr Seconds excerpt_length = 2;

/// Some frames of a scene through one view, measured.
struct InkSurvey {
  Rect window;
  FrameList frames;
  std::vector<InkMap> inks;
  InkMap sum;
  bool too_dark = false;

  bool blank() const { return sum.total() <= 0; }
  /// In points.
  Rect extent() const { return {window.at(sum.extent().min), window.at(sum.extent().max)}; }
};

std::vector<InkMap> inks_of(const std::vector<Image>& images, Color backdrop) {
  std::vector<InkMap> inks;
  inks.reserve(images.size());
  for (const Image& image : images) inks.emplace_back(image, backdrop);
  return inks;
}

double peak_of(const std::vector<InkMap>& inks) {
  double peak = 0;
  for (const InkMap& ink : inks) peak = std::max(peak, ink.peak());
  return peak;
}

class Surveyor {
 public:
  Surveyor(const LoadedScene& loaded, Renderer& renderer)
      : settings_(loaded.scene->settings),
        small_(with_output(loaded, no_background, settings_.fps)),
        renderer_(renderer) {
    small_.screen.size = fitted_in(loaded.screen.size, survey_box);
  }

  InkSurvey survey(const Rect& window, Seconds span) {
    const std::set<FrameNumber> chosen = frames_to_survey(
        *small_.scene, std::min(settings_.frame_count(), settings_.fps.frames_before({span})));
    InkSurvey survey{window, {chosen.begin(), chosen.end()}, {}, InkMap(small_.screen.size)};
    const std::vector<Image> images = draw(window, survey.frames);
    survey.inks = inks_of(images, backdrop_of(settings_, false));
    constexpr double faint = 0.3;  // about 24 levels of contrast
    const bool chose_background = settings_.background.a > 0 && settings_.background != Color();
    if (const double peak = peak_of(survey.inks); peak < faint && !chose_background) {
      std::vector<InkMap> on_light = inks_of(images, backdrop_of(settings_, true));
      survey.too_dark = peak_of(on_light) > 2 * peak;
      if (survey.too_dark) survey.inks = std::move(on_light);
    }
    for (const InkMap& ink : survey.inks) survey.sum.add(ink);
    return survey;
  }

 private:
  std::vector<Image> draw(const Rect& window, const FrameList& frames) {
    std::vector<Image> images(frames.size());
    VisitingSink sink([&](FrameNumber frame, const Image& image) {
      images[static_cast<std::size_t>(std::ranges::lower_bound(frames, frame) - frames.begin())] = image;
    });
    small_.stage.window = window;
    FrameSampler sampler(small_, Quality::standard);
    renderer_.render(sampler, frames, sink);
    return images;
  }

  const SceneSettings& settings_;
  LoadedScene small_;
  Renderer& renderer_;
};

/// A view of the frame's shape, with a margin around a box.
Rect view_around(const Rect& box, const Rect& frame) {
  constexpr double margin = 1.16;
  constexpr double most_zoom = 5;
  const Vec2 size = size_around(box.size() * margin, frame.size());
  return Rect::centered(size.x * most_zoom < frame.size().x ? frame.size() * (1 / most_zoom) : size)
      .moved(box.center());
}

Rect in_whole_points(const Rect& view) {
  return {{std::floor(view.min.x), std::floor(view.min.y)}, {std::ceil(view.max.x), std::ceil(view.max.y)}};
}

/// For an effect that leaves much of its frame empty.
std::optional<Rect> closer_view(const InkSurvey& survey) {
  constexpr double least_zoom = 1.2;
  const Rect& frame = survey.window;
  const Rect view = view_around(survey.extent(), frame);
  if (view.size().x * least_zoom > frame.size().x) return std::nullopt;
  const Rect centers = frame.grown(view.size() * -0.5);  // that keep the view inside the frame
  const Vec2 center{std::clamp(view.center().x, centers.min.x, centers.max.x),
                    std::clamp(view.center().y, centers.min.y, centers.max.y)};
  return in_whole_points(view.moved(center - view.center()));
}

bool hugs_an_edge(const InkSurvey& survey) {
  const Vec2 offset = survey.sum.centroid() - Vec2{0.5, 0.5};
  return std::max(std::abs(offset.x), std::abs(offset.y)) > 0.33;
}

/// For an effect that lies largely outside its frame, as a layer with no position does at the corner.
std::optional<InkSurvey> survey_beyond(const Rect& frame, bool frame_is_blank, Surveyor& surveyor) {
  for (const double scale : {4, 16}) {
    const InkSurvey wide =
        surveyor.survey(Rect::centered(frame.size() * scale).moved(frame.center()), surveyed_span);
    if (wide.blank()) continue;
    const double inside = wide.sum.share_inside(Rect::centered(Vec2{1, 1} * (1 / scale)).moved({0.5, 0.5}));
    if (!frame_is_blank && inside > 0.7) break;
    InkSurvey near = surveyor.survey(view_around(wide.extent(), frame), surveyed_span);
    return near.blank() ? wide : near;
  }
  return std::nullopt;
}

/// Around all that comes near what the frame shows. What flies far would make the rest tiny.
std::optional<Rect> view_of_surroundings(const InkSurvey& of_frame, Surveyor& surveyor) {
  const Rect& frame = of_frame.window;
  const Rect near = Rect::centered(frame.size() * 1.6).moved(frame.at(of_frame.sum.centroid()));
  const InkSurvey survey = surveyor.survey(near, surveyed_span);
  if (survey.blank()) return std::nullopt;
  return in_whole_points(view_around(survey.extent(), frame));
}

/// The frames to choose from. A scene that is full and alive most of the time is shown so, and not in the
/// transition that opens or clears it.
std::vector<std::size_t> candidates_among(const std::vector<InkMap>& inks) {
  double most = 0;
  for (const InkMap& ink : inks) most = std::max(most, ink.total());
  std::vector<std::size_t> all;
  std::vector<std::size_t> full;
  std::size_t moving = 0;
  for (std::size_t i = 0; i < inks.size(); ++i) {
    all.push_back(i);
    if (inks[i].total() < 0.92 * most) continue;
    if (!full.empty() && inks[i].distance_to(inks[full.back()]) > 0.001 * most) ++moving;
    full.push_back(i);
  }
  return 2 * moving > all.size() ? full : all;
}

/// Much ink with much detail in it; strong somewhere, so that a fire beats its smoke; and unlike both ends,
/// so that a distortion beats the picture at rest.
std::size_t fullest_of(const std::vector<InkMap>& inks) {
  const std::vector<std::size_t> candidates = candidates_among(inks);
  std::vector<double> changes;
  changes.reserve(candidates.size());
  for (const std::size_t i : candidates)
    changes.push_back(std::min(inks[i].distance_to(inks.front()), inks[i].distance_to(inks.back())));
  const double most_change = std::max(1.0, *std::ranges::max_element(changes));
  std::vector<double> merits;
  merits.reserve(candidates.size());
  for (const std::size_t i : candidates)
    merits.push_back(std::sqrt(inks[i].total() * (1 + inks[i].detail())) * inks[i].peak() *
                     (1 + changes[merits.size()] / most_change));
  const double good_enough = 0.98 * *std::ranges::max_element(merits);  // an earlier time is quicker to reach
  const auto first = std::ranges::find_if(merits, [=](double merit) { return merit >= good_enough; });
  return candidates[static_cast<std::size_t>(first - merits.begin())];
}

void choose_times(const InkSurvey& survey, const SceneSettings& settings, Highlight& highlight) {
  const std::size_t count = survey.frames.size();
  const std::size_t fullest = fullest_of(survey.inks);
  const auto time_of = [&](std::size_t i) {
    return i < count ? settings.fps.time_of(survey.frames[i]).seconds : settings.duration;
  };
  const auto has_share = [&](std::size_t i, double share) {
    return survey.inks[i].total() >= share * survey.inks[fullest].total();
  };
  highlight.frame = survey.frames[fullest];

  // From the last empty frame before the fullest to the first one after it.
  constexpr double nearly_nothing = 0.01;
  std::size_t first = fullest;
  std::size_t end = fullest + 1;
  while (first > 0 && has_share(first, nearly_nothing)) --first;
  while (end < count && has_share(end, nearly_nothing)) ++end;
  const Seconds length = time_of(end) - time_of(first);
  highlight.loop_length = length <= longest_whole_loop ? length : excerpt_length;
  highlight.loop_start = std::max(time_of(first), std::min(time_of(fullest) - excerpt_length * 0.4,
                                                           time_of(end) - highlight.loop_length));
  const auto keeps_share = [&](double share) {
    for (std::size_t i = count / 4; i < count; ++i) {
      if (!has_share(i, share)) return false;
    }
    return true;
  };
  highlight.steady = keeps_share(0.7);
  highlight.endless = keeps_share(0.25);
}

}  // namespace

Highlight find_highlight(const LoadedScene& loaded, Framing framing, Renderer& renderer) {
  const SceneSettings& settings = loaded.scene->settings;
  const Rect frame = loaded.stage.window;
  Surveyor surveyor(loaded, renderer);
  InkSurvey survey = surveyor.survey(frame, surveyed_span);
  if (survey.blank() && settings.duration > surveyed_span)
    survey = surveyor.survey(frame, longest_surveyed_span);

  Highlight highlight;
  if (framing == Framing::automatic && is_lone_emitter(*loaded.scene) && !survey.blank()) {
    highlight.view = view_of_surroundings(survey, surveyor);
  } else if (framing == Framing::automatic) {
    std::optional<InkSurvey> beyond;
    if (survey.blank() || hugs_an_edge(survey)) beyond = survey_beyond(frame, survey.blank(), surveyor);
    if (beyond) {
      survey = std::move(*beyond);
      highlight.view = in_whole_points(view_around(survey.extent(), frame));
    } else if (!survey.blank()) {
      highlight.view = closer_view(survey);
    }
  }
  highlight.visible = !survey.blank();
  highlight.too_dark = survey.too_dark;
  choose_times(survey, settings, highlight);
  return highlight;
}

bool is_lone_emitter(const Scene& scene) {
  return scene.layers.size() == 1 && scene.layers.front().type.name == "emitter";
}

Color backdrop_of(const SceneSettings& settings, bool too_dark) {
  constexpr Color light{0.8, 0.8, 0.8, 1};
  constexpr Color dark{0.06, 0.07, 0.09, 1};
  if (too_dark) return light;
  Color opaque = settings.background;
  opaque.a = 1;
  return mix(dark, opaque, settings.background.a);
}

PixelSize fitted_in(PixelSize size, PixelSize box) {
  const double scale = std::min(box.as_vector().x / size.width, box.as_vector().y / size.height);
  const auto side = [scale](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
  };
  return {side(size.width), side(size.height)};
}

LoadedScene with_output(LoadedScene loaded, Color background, FrameRate fps) {
  Scene scene = *loaded.scene;
  scene.settings.background = background;
  scene.settings.fps = fps;
  loaded.scene = std::make_shared<const Scene>(std::move(scene));
  return loaded;
}

}  // namespace fxreel
