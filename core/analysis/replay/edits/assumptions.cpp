#include "core/analysis/replay/edits/editor.h"

#include "core/analysis/replay/replay.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

QString assumptionOfScale(const Edit& edit) {
    const ScaleTarget target = ScaleTarget::parse(edit.target).value_or(ScaleTarget());
    if (target.kind == ScaleTarget::OfPart && isComm(target.part))
        return "Only the transfer changes: ranks still wait for the last of them.";
    const bool isOfKernels = target.kind == ScaleTarget::OfPart
                                 ? isCompute(target.part)
                                 : target.kind != ScaleTarget::HostIn && target.kind != ScaleTarget::WorkIn;
    return isOfKernels ? "Only the kernels' times change: they are as many, and cost as much to launch." : QString();
}

QString assumptionOfRemoval(const Trace& trace, const Edit& edit, bool isFunction) {
    const auto hasFrames = [](const Thread& thread) { return !thread.frames.empty(); };
    QString text = fill("Nothing else needs what %1 does.", named(edit.target));
    if (isFunction && std::none_of(trace.threads.begin(), trace.threads.end(), hasFrames))
        text += " Samples show only its time on the host, so any kernels that it launches stay.";
    return text;
}

} // namespace

QString Editor::assumptionOf(const Edit& edit) const {
    switch (edit.kind) {
    case Edit::Remove: return assumptionOfRemoval(m_run.trace, edit, namesFunction(edit));
    case Edit::Scale: return assumptionOfScale(edit);
    case Edit::Graphs:
        return fill("The code between launches can be captured. %1, and its kernels follow each other %2 apart, as %3.",
                    has(Edit::Untraced)
                        ? "A graph's launch takes " + formatDuration(thresholds::kUntracedGraphLaunch)
                        : "A traced graph's launch takes " + formatDuration(m_replay.costs.ofGraphNode) + " a kernel",
                    formatDuration(m_replay.costs.gapInGraph),
                    m_replay.costs.hasGraph ? "in this trace's graphs" : "on an H100");
    case Edit::Overlap: return "The host can prepare a step without the result of the one before.";
    case Edit::Pinned:
        return fill("Pinned copies run at %1 GB/s, %2. Those to the GPU no longer block, and stay on their stream.",
                    formatNumber(edit.value.value_or(m_pinnedGbps)),
                    edit.value               ? "as given"
                    : m_isPinnedRateMeasured ? "the best in this trace"
                                             : "which is usual for this GPU's link");
    case Edit::Untraced:
        return fill("%1 of the time for launching is the cost of %2, going by PyTorch on an H100; this host may "
                    "differ. Kernels are not slowed.",
                    formatShare(profilersShare(), 1), m_run.trace.source->profiler());
    case Edit::NoSync: return "Only the waits between two steps stay.";
    case Edit::Balance: return "Before each collective, the work is spread evenly over its ranks.";
    case Edit::Punctual: return "Late ranks reach each collective with the median rank.";
    case Edit::Fill: return "Every stage always has a batch to work on, and the slowest sets the pace.";
    case Edit::Unthrottled: return "The times in which all threads stood still are gone.";
    case Edit::NoRebuild: return "Capturing, instantiating and updating graphs take no time.";
    case Edit::NoGil: return "The launching thread gets the GIL at once, and does not need what the holder does.";
    case Edit::Steady:
        return "No step takes longer than the median one. That is arithmetic: the trace does not show a cause to "
               "remove.";
    default: return {};
    }
}

QStringList Editor::assumptions() const {
    QStringList all = m_sharding ? m_sharding->assumptions() : QStringList();
    for (size_t i = 0; i < m_edits.size(); ++i) {
        all << (m_hasChanged[i] ? assumptionOf(m_edits[i])
                                : fill("%1 finds nothing to change in the replayed steps.", named(m_edits[i].text())));
    }
    all.removeAll(QString());
    all.removeDuplicates();
    return all;
}

} // namespace nsx
