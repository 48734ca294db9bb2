#include "shutter/motion_blur.hpp"

#include "draw/framing.hpp"
#include "shutter/node_tracks.hpp"

namespace fxreel {

namespace {

class MotionBlur {
 public:
  explicit MotionBlur(const Rect& screen) : screen_(screen) {}

  Group during(std::span<const NodeTrack> tracks, ShutterSpan span) const {
    Group nodes;
    const auto moves = [span](const NodeTrack& track) { return moments_for(track, span) > 1; };
    for (auto track = tracks.begin(); track != tracks.end();) {
      const auto end = std::find_if_not(track, tracks.end(), moves);
      if (end == track) {
        add_once(*track++, span, nodes);
      } else {
        // Neighbours share their moments, or what lies behind would show between those that abut.
        nodes.push_back(averaged({track, end}, span));
        track = end;
      }
    }
    return nodes;
  }

  /// In pixels, for drawing nodes more than once.
  double overdraw_of(std::span<const NodeTrack> tracks) const {
    double pixels = 0;
    for (const NodeTrack& track : tracks) {
      const int moments = moments_for(track, {});
      double own = area_of(track.bounds);
      for (const std::vector<NodeTrack>& group : track.groups) {
        pixels += overdraw_of(group) / moments;
        for (const NodeTrack& member : group) own += area_of(member.bounds);
      }
      pixels += (moments - 1) * own;
    }
    return pixels;
  }

 private:
  /// A single moment passes for a short way. On a longer one, copies may lie a little over a finished pixel
  /// apart.
  static int moments_for(const NodeTrack& track, ShutterSpan span) {
    constexpr double unseen = 1;  // pixels
    constexpr double widest_gap = 1.5;
    const double travel = track.travel * span.share();
    const auto most = static_cast<double>(span.by_moments().size());
    return travel <= unseen ? 1
                            : static_cast<int>(std::min(std::max(std::ceil(travel / widest_gap), 2.0), most));
  }

  double area_of(const Rect& bounds) const {
    const Rect shown = intersection(bounds, screen_);
    return shown.empty() ? 0 : shown.size().x * shown.size().y;
  }

  /// Those that need more moments than the others take all of theirs, within each of the others'.
  int shared_moments(std::span<const NodeTrack> tracks, ShutterSpan span) const {
    const auto all = static_cast<int>(span.by_moments().size());
    if (span.share() < 1) return all;
    Rect bounds = Rect::nothing();
    for (const NodeTrack& track : tracks) bounds.include(track.bounds);
    const auto cost_of = [&](int count) {
      double pixels = count * area_of(bounds);
      for (const NodeTrack& track : tracks) {
        const int nested = moments_for(track, span.in_parts(count).front());
        pixels += area_of(track.bounds) * count * (nested > 1 ? 2 * ((all + count - 1) / count) : 1);
      }
      return pixels;
    };
    return std::min({all, 5, 4, 3, 2}, [&](int a, int b) { return cost_of(a) < cost_of(b); });
  }

  Node averaged(std::span<const NodeTrack> tracks, ShutterSpan span) const {
    const int count = shared_moments(tracks, span);
    Averaged mean;
    for (const ShutterSpan part :
         count == std::ssize(span.by_moments()) ? span.by_moments() : span.in_parts(count))
      mean.parts.push_back({during(tracks, part), part.share() / span.share()});
    return Node(std::move(mean));
  }

  void add_once(const NodeTrack& track, ShutterSpan span, Group& nodes) const {
    const std::vector<const Node*>& middle = track.nodes[span.middle()];
    if (track.streaks) {
      const auto has_node = [](const std::vector<const Node*>& each) { return !each.empty(); };
      const Node& model = *(middle.empty() ? *std::ranges::find_if(track.nodes, has_node) : middle).front();
      auto streaks = std::make_shared<const Triangles>(track.streaks->during(span));
      if (streaks->indices.empty()) return;
      add_like(model, Node(Primitives{std::move(streaks), std::get<Primitives>(model.content).paint}), nodes);
    } else if (!track.groups.empty()) {
      auto content = middle.front()->content;
      const std::vector<Group*> groups = groups_in(content);
      for (std::size_t i = 0; i < groups.size(); ++i) *groups[i] = during(track.groups[i], span);
      add_like(*middle.front(), std::visit([](auto& kind) { return Node(std::move(kind)); }, content), nodes);
    } else {
      for (const Node* node : middle) nodes.push_back(*node);
    }
  }

  /// Adds a node that is laid on as another is.
  static void add_like(const Node& model, Node node, Group& nodes) {
    node.opacity = model.opacity;
    node.blend = model.blend;
    node.isolated = model.isolated;
    node.layer = model.layer;
    Group alone;
    alone.push_back(std::move(node));
    if (model.clip) clip(alone, *model.clip);
    append(nodes, std::move(alone));
  }

  Rect screen_;
};

}  // namespace

double overdraw_of_blur(const Picture& before, const Picture& after, TravelMeter& meter) {
  AtEachMoment<const Group*> to_and_fro{};
  for (std::size_t moment = 0; moment < shutter_moments; ++moment)
    to_and_fro[moment] = moment % 2 == 0 ? &before.nodes : &after.nodes;
  const Rect screen{{}, before.size.as_vector()};
  return MotionBlur(screen).overdraw_of(tracks_of(to_and_fro, {screen, 1, meter})) /
         static_cast<double>(before.size.area());
}

Picture motion_blurred(const Exposure& exposure, TravelMeter& meter) {
  const std::vector<Picture>& moments = exposure.moments;
  const Picture& first = moments.front();
  Picture blurred{first.size, first.frame, first.background, std::ranges::any_of(moments, &Picture::hdr)};
  const bool keeps_background = std::ranges::all_of(
      moments, [&first](const Picture& each) { return each.background == first.background; });

  AtEachMoment<Group> backgrounds;
  AtEachMoment<const Group*> fronts{};
  AtEachMoment<const Group*> backs{};
  for (std::size_t moment = 0; moment < shutter_moments; ++moment) {
    if (!keeps_background) backgrounds[moment] = {flat_node(first.frame, moments[moment].background)};
    backs[moment] = &backgrounds[moment];
    fronts[moment] = &moments[moment].nodes;
  }
  const Rect screen{{}, first.size.as_vector()};
  const TrackSetting setting{screen, screen.size().x / exposure.size.width, meter};
  std::vector<NodeTrack> tracks = tracks_of(backs, setting);
  std::ranges::move(tracks_of(fronts, setting), std::back_inserter(tracks));
  blurred.nodes = MotionBlur(screen).during(tracks, {});
  return blurred;
}

}  // namespace fxreel
