#include "core/timeline/lanes/sample_model.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/timeline/lanes/range_facts.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

/// A lane with more rows is of no use.
constexpr size_t kMostLevels = 200;

struct Bars {
    Events events;
    EventColumn<StackId> stacks; ///< For a frame, that of the bar's first sample.
    EventColumn<Index> samples;  ///< Empty where the bars are of frames.
    std::vector<Column<EventId>> levels;

    EventId open(size_t level, Span span, NameId name, StackId stack) {
        levels.resize(std::max(levels.size(), level + 1));
        levels[level].append(EventId(events.size()));
        events.append(span, name);
        stacks.append(stack);
        samples.append(1);
        return levels[level].back();
    }
    void extend(EventId bar, Nanos until) {
        events.end.set(bar, until);
        ++samples[bar];
    }
};

class SampleModel : public TrackModel {
public:
    /// A summary's bars stand for whole stacks, and the others for one frame each.
    SampleModel(const Timeline& timeline, ThreadId thread, Bars bars, bool isSummary)
        : TrackModel(timeline, {.thread = thread},
                     {.isRange = !isSummary,
                      .nests = !isSummary,
                      .counted = isSummary ? TrackStyle::Never : TrackStyle::Always,
                      .exportSuffix = isSummary ? " (innermost)" : ""}),
          m_bars(std::move(bars)), m_isSummary(isSummary) {}

    const Events& events() const override { return m_bars.events; }
    QString label(EventId bar) const override {
        const StackId frame = m_isSummary ? m_run.hostCode.shownFrame(m_bars.stacks[bar]) : m_bars.stacks[bar];
        return printable(m_run.hostCode.functions[m_trace.stacks.function(frame)].name);
    }
    bool isAmong(EventId bar, const StackMatches& matches) const override {
        const StackMatch match = matches[m_bars.stacks[bar]];
        return m_isSummary ? match != StackMatch::None : match == StackMatch::Itself;
    }
    void addBriefFacts(EventId bar, Facts& facts) const override {
        if (!m_bars.samples.empty())
            facts.push_back({QT_TRANSLATE_NOOP("nsx", "Samples"), formatCount(m_bars.samples[bar])});
    }
    void addDetails(EventId bar, EventDetails& details) const override {
        addCallStack(m_run, m_bars.stacks[bar], details.facts);
    }

private:
    Bars m_bars;
    bool m_isSummary;
};

/// Calls `visit(sample, span, touchesLast)`. A sample reaches half way to the next, unless the thread slept meanwhile.
template <typename Visit>
void forEachSampleSpan(const StackSamples& samples, Nanos period, double reach, const Visit& visit) {
    Nanos last = kAllTime.start;
    for (size_t i = 0; i < samples.size(); ++i) {
        const auto isNear = [&](size_t later) {
            return later > 0 && later < samples.size() &&
                   double(samples[later].time - samples[later - 1].time) <= reach * double(period);
        };
        const Nanos time = samples[i].time;
        const Span span = {isNear(i) ? last : time - period / 2,
                           isNear(i + 1) ? (time + samples[i + 1].time) / 2 : time + period / 2};
        visit(samples[i], span, isNear(i));
        last = span.end;
    }
}

void add(LaneBuilder& builder, ThreadId thread, Bars bars, bool isSummary) {
    std::vector<Column<EventId>> levels = std::move(bars.levels);
    const auto& model = builder.make<SampleModel>(thread, std::move(bars), isSummary);
    std::vector<Row> rows;
    rows.reserve(levels.size());
    for (const Column<EventId>& members : levels)
        rows.emplace_back(model.events(), members);
    builder.addRows(model, std::move(rows), isSummary ? 0 : 1);
}

} // namespace

void addSamples(LaneBuilder& builder, ThreadId thread, CodeLanguage language) {
    const StackSamples& samples = samplesOf(builder.trace.threads[thread], language);
    if (samples.empty())
        return;
    const StackTree& tree = builder.trace.stacks;
    Bars summary;
    Bars frames;
    std::vector<EventId> open;
    std::vector<StackId> path;
    const auto addSample = [&](const StackSample& sample, Span span, bool touchesLast) {
        if (touchesLast && summary.stacks.back() == sample.stack)
            summary.extend(EventId(summary.events.size() - 1), span.end);
        else
            summary.open(0, span, tree[tree.function(builder.run.hostCode.shownFrame(sample.stack))].name,
                         sample.stack);
        path.clear();
        for (StackId frame = sample.stack; frame != kEmptyStack; frame = tree.caller(frame))
            path.push_back(frame);
        std::reverse(path.begin(), path.end());
        path.resize(std::min(path.size(), kMostLevels));
        size_t level = 0;
        for (; touchesLast && level < std::min(open.size(), path.size()) &&
               tree.function(frames.stacks[open[level]]) == tree.function(path[level]);
             ++level)
            frames.extend(open[level], span.end);
        for (open.resize(level); level < path.size(); ++level)
            open.push_back(frames.open(level, span, tree[tree.function(path[level])].name, path[level]));
    };
    forEachSampleSpan(samples, builder.run.hostCode.period(thread, language),
                      language == CodeLanguage::Python ? thresholds::kPythonSampleReach : thresholds::kCpuSampleReach,
                      addSample);
    // An export puts rows that nest on the thread of the lane's first track.
    add(builder, thread, std::move(frames), false);
    add(builder, thread, std::move(summary), true);
}

void addFrameSummary(LaneBuilder& builder, ThreadId id) {
    const Thread& thread = builder.trace.threads[id];
    const StackTree& tree = builder.trace.stacks;
    Bars summary;
    forEachInnermost(thread.frames, builder.trace.extent, [&](Span piece, EventId frame) {
        if (frame == kNone)
            return;
        const StackId shown = builder.run.hostCode.shownFrame(thread.frameStacks[frame]);
        if (!summary.events.empty() && summary.stacks.back() == shown && summary.events.end.back() == piece.start)
            summary.events.end.setBack(piece.end);
        else
            summary.open(0, piece, tree[tree.function(shown)].name, shown);
    });
    summary.samples = {};
    if (!summary.events.empty())
        add(builder, id, std::move(summary), true);
}

} // namespace nsx
