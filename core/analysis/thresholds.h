#pragma once

#include "core/trace/span.h"

#include <array>
#include <cstddef>

// Every number at which a judgement tips, with its reason. They are chosen, not fitted to data. docs/analysis.md quotes
// some. `kSomethingOneIn = 20` is a share of 1 in 20. A plain majority is not listed, nor is a bound that only saves
// time.

namespace nsx::thresholds {

// Ranks and idle time

/// A rank without collectives and with less of the busiest rank's kernel time is a helper, such as a tokenizer's
/// process. It would halve every mean.
constexpr int64_t kHelperOneIn = 100;
/// Less time than this outside CUDA, in one gap, is the framework's cost of a launch. It is also how long a queue that
/// a synchronization has drained takes to refill.
constexpr Nanos kDispatchTime = 250 * kMicrosecond;
/// A launch takes microseconds, so one that takes longer than this is loading its kernel's code.
constexpr Nanos kLazyLoadTime = kMillisecond;
/// Even a compiler's cache takes this long to answer. Less host time before a load is ordinary work.
constexpr Nanos kCompileTime = 5 * kMillisecond;
/// A copy this short, from a thread that launches no kernels, is a prefetch rather than what the GPU waited for.
constexpr Nanos kSmallCopyTime = 100 * kMicrosecond;
/// Several times what an eager framework needs between two launches. Longer gaps count as a barrier.
constexpr Nanos kLauncherGap = 50 * kMicrosecond;
/// A GPU takes a few microseconds from one queued kernel to the next. With more on average, it has other work.
constexpr Nanos kQueuedGap = 20 * kMicrosecond;

// Steps

/// A median of fewer steps says nothing, so the whole capture is analysed instead.
constexpr size_t kFewestSteps = 3;
/// A range that holds this many steps is the loop around them, though its name may sound like a step.
constexpr int64_t kStepsInALoop = 4;
/// Ranges that only sound like steps must launch this share of all kernels, or they label something on the side.
constexpr int64_t kLabelledWorkOneIn = 10;
/// What happens twice may be chance.
constexpr size_t kFewestRepeats = 3;
/// Any one sign of a pass's end also occurs among layers. This many together do not.
constexpr int kSureSigns = 2;
/// Where layers of two kinds alternate, the pattern is this long at most: Gemma 3's has six.
constexpr size_t kLargestLayerGroup = 8;
/// How far the beats of one model's passes may differ. Layers do not, but matrix products vary with the shapes.
constexpr size_t kDepthDriftOneIn = 8;
/// A rhythm must hold for this share of a stretch, which may hold many sizes with a rhythm each.
constexpr size_t kRhythmOneIn = 32;
/// An optimizer that is not fused launches a kernel for each parameter, and even one layer has about this many.
constexpr size_t kFewestParameters = 8;
/// Times the forward pass's matrix products: two for each gradient, one to recompute, and some to spare.
constexpr size_t kMostBackwardProducts = 4;
/// The usual number of a draft model's passes before a check. More shallow passes are a decoder's, after its encoder.
constexpr double kMostDrafts = 10;
/// A last step that lacks this share of its kernels was cut off. Fewer only prepare the step that never came.
constexpr size_t kCutOffOneIn = 8;
/// Times the median step's kernel time. A heavier step between lighter ones takes in a new request.
constexpr double kPrefillFactor = 2;
/// With this share of the kernel time in graphs that hide their kernels, the layers cannot be counted.
constexpr int64_t kGraphStepsOneIn = 4;
/// What one gap can count for in the search for a step's first kernel, so that a single pause does not decide it.
constexpr Nanos kLongestStepGap = 20 * kMillisecond;
/// A server waits for requests before a prefill, so there even a short silence is a pause.
constexpr Nanos kPauseBeforePrefill = 5 * kMillisecond;
/// Elsewhere a silence must outlast ordinary host work between steps.
constexpr Nanos kPause = 50 * kMillisecond;
/// Gaps before more of the steps than this are a slow data loader, not rest.
constexpr size_t kPausedStepsOneIn = 4;
/// A step without a label is of another class where its kernel count is off by this share, and by more than the usual
/// spread times kOddSpreads.
constexpr double kOddCountOneIn = 50;
/// Training has no prefill to tell apart, and logs now and then. An evaluation lacks two thirds of the kernels.
constexpr double kOddTrainingCountOneIn = 4;
/// Counts that vary anyway need a wider margin.
constexpr double kOddSpreads = 4;
/// A prefill can have a decode's kernels, but takes several times as long.
constexpr double kOddComputeFactor = 3;
/// Where this many of two ranks' steps overlap, their captures are merely shifted, and their order cannot pair them.
constexpr size_t kOverlappingStepsPercent = 90;
/// Times the median step of its class, scaled to its size. Jitter stays well below it.
constexpr double kOutlierFactor = 2;
/// After this many steps without loading code, warm-up is over: a later load is a stall.
constexpr size_t kQuietSteps = 10;
/// An engine runs its model a few times for each graph that it captures. More eager passes than this, for each graph
/// and for each replay too, are the workload.
constexpr size_t kMostPassesAGraph = 5;
/// Autotuning and a growing allocator load nothing, but make the first few steps slow.
constexpr size_t kMostSlowWarmupSteps = 5;

// Layers and limits

/// A linear layer with an adapter is three products, and latent attention's output two.
constexpr size_t kMostProductsALinear = 3;
/// With more layers that are not a transformer's, the rest may only look like one by chance.
constexpr size_t kOddLayersOneIn = 4;
/// A decoder attends to itself and to its encoder, and an engine may attend to a long context in pieces.
constexpr size_t kMostAttentionsALayer = 4;
/// Times the median layer. Layers of one kind differ by a few percent.
constexpr double kOddLayerFactor = 1.25;
/// Where one limit is unknown, the other must explain this much of the time to be taken for the one that binds.
constexpr double kBindingShare = 1.0 / 3;
/// Roles whose work is unknown may hold this much of the products' time before the step's totals mean nothing.
constexpr double kUnknownWorkShare = 0.1;
/// Well-tuned kernels reach about this share of the peak bandwidth, and the next of the peak arithmetic rate.
constexpr double kReachableBandwidth = 0.9;
constexpr double kReachableArithmetic = 0.8;
/// Of what such kernels reach. A role that comes closer has little to gain from tuning.
constexpr double kBelowPeakShare = 2.0 / 3;

// Collectives

/// How many ranges up from a launch NCCL's own may lie, since a call inside a group is wrapped more than once.
constexpr int kNcclRangeLevels = 4;
/// A send's partner is sought among this many calls that end after it. Only those of other stages lie between them.
constexpr size_t kSendReceiveReach = 16;
/// Calls that belong together overlap, but for a send that ends before its receiver begins.
constexpr int kOverlappingCallsPercent = 70;
/// Two ranks of one group may have this many calls without a partner, where one capture began later.
constexpr size_t kMissedCallsOneIn = 5;
/// What two files' clocks may still differ by once they are aligned.
constexpr Nanos kClockSlack = 3 * kMicrosecond;
/// Ends that scatter less agree as well as on one clock, so no better pairing is sought.
constexpr Nanos kPerfectClockFit = kMicrosecond;
/// Ends that scatter more than this, and more than one part in so many of their shift, show no offset of the clocks.
constexpr Nanos kLooseClockFit = 100 * kMicrosecond;
constexpr double kLooseClockFitOneIn = 10;
/// A pairing further from the files' start times must scatter this much less to win, as steps look alike.
constexpr double kBetterFitFactor = 2;
/// With fewer calls, how well a pairing fits is chance, and the small shift wins.
constexpr size_t kFewestClockCalls = 5;
/// What the clocks of a cluster differ by under NTP, at the worst.
constexpr Nanos kSynchronizedClocks = 10 * kMillisecond;
/// A receive may end this much after its send, beyond the shorter one's length, as the last bytes are on their way.
constexpr Nanos kSendReceiveSlack = 50 * kMicrosecond;
/// A group's calls end together: within this, or within the larger of the next two.
constexpr Nanos kGroupEndSlack = 2 * kMicrosecond;
/// Times the nearest partner's distance, since slower links scatter more.
constexpr double kGroupEndFactor = 8;
/// Of a typical call's length, since long calls scatter more.
constexpr double kGroupEndOneIn = 50;

// GPU metrics

/// A kernel shorter than this many sampling periods may hold no sample that is all its own.
constexpr int64_t kFewestPeriods = 2;
/// A mean of fewer is noise.
constexpr int64_t kFewestSamples = 3;
/// A unit that is idle for most of a kernel is not what limits it.
constexpr double kLimitingActivityPercent = 50;

// Findings

/// Of the analysis window. A smaller loss is seldom worth a fix, and counts as ruled out.
constexpr int kFindingPercent = 5;
/// A fix that wins a fifth of the time is worth doing first.
constexpr double kSeverePercent = 20;
/// With more idle time of unknown cause, a whole finding could hide in it: that is a warning, and nothing is ruled out.
constexpr int64_t kUnexplainedOneIn = 20;
/// Where more launches lack their kernels, even the short holes that they leave add up.
constexpr int64_t kLostLaunchesOneIn = 20;
/// A program may end with a few operators on the host. So many more, and one in so many of all, show that the GPU's
/// records have stopped.
constexpr int64_t kFewestUntracedOperators = 100;
constexpr int64_t kUntracedOperatorsOneIn = 20;
/// A smaller part of a loss would only lengthen its evidence.
constexpr double kMentionOneIn = 20;
/// Less time than this outside the steps is not worth the verdict's words.
constexpr int64_t kNoticeableOneIn = 100;
/// A loss is told for the first class of steps that suffers this much of what the window does. In a class that suffers
/// less it would look harmless.
constexpr double kSufferingClassOneIn = 2;
/// With this many events for each step, they are counted by the step: a capture cuts off a few.
constexpr double kEveryStepShare = 0.9;
/// With more of its kernel time inside CUDA graphs, a run uses them, and is not told to.
constexpr double kGraphedShare = 0.5;
/// With this much compute, mending every stall would win at most a fifth.
constexpr double kGpuBoundShare = 0.8;
/// An OS call that holds this much of the host's time says what the thread waits for.
constexpr double kOsCallShare = 0.25;
/// Below this many a step, the synchronization is the fetch of the step's result, which has to stay.
constexpr double kOneSyncAStep = 1.5;
/// A smaller copy crosses PCIe in about the time of its call.
constexpr double kSmallCopyBytes = 256 * 1024;
/// Below about this size a message takes as long as an empty one, on NVLink and on InfiniBand alike.
constexpr double kLatencyBytes = 1 << 20;
/// What a small message should cost at the most, between two machines.
constexpr double kLatencyTime = 100 * kMicrosecond;
/// A small message that takes longer suggests sockets in place of a direct link.
constexpr double kFallbackTime = 2 * kLatencyTime;
/// Of the longest wait. A late rank waits less than this and keeps others waiting for more: a healthy group beside the
/// troubled one does not wait either.
constexpr int64_t kLateRankOneIn = 3;
/// A shorter gap lies between the kernels of one pipeline stage's turn.
constexpr Nanos kGapWithinTurn = 100 * kMicrosecond;
/// Ring attention and expert parallelism also send and receive, but their ranks compute at the same time for more of
/// their work than this.
constexpr double kConcurrentShare = 0.6;
/// Times a rank's own last piece of work. A stage that waits so long has run dry, whatever the others do meanwhile.
constexpr Nanos kStarvedFactor = 2;
/// A late rank's excess that explains less of the wait is not its cause.
constexpr double kExplainedShare = 0.25;
/// A loss in more of the steps than this is the rule, not the exception.
constexpr size_t kSlowStepsOneIn = 4;
/// Of a typical slow step's loss. Stalls of one kind vary about this much.
constexpr double kSlowStepLossOneIn = 3;
/// A data loader's workers deliver their batches together, so a starved loop stalls once for each round of them. This
/// many stalls are such a rhythm, and not a checkpoint or two.
constexpr size_t kFewestLoaderStalls = 3;
/// Slow steps recur where the same distance lies between them this often. Once is chance.
constexpr size_t kFewestRecurrences = 2;
/// With more compute of no known category, the top category may be the wrong one.
constexpr double kUncategorisedShare = 0.25;
/// With less kernel time inside ranges, the tables by range mislead.
constexpr double kLowCoveragePercent = 70;
/// A shorter wait for another rank is jitter, whatever that rank's host did.
constexpr Nanos kRelayedWait = kMillisecond;
/// One call with this share of an operation's time is the story, and the mean is not.
constexpr double kDominantCallShare = 0.5;
/// Times the median call. Among a handful of calls, one holds half the time without being odd.
constexpr double kDominantCallFactor = 20;
/// What happens in fewer steps is an event rather than a habit: a graph built, a batch run eagerly, a request joining.
constexpr size_t kFewestHabitSteps = 3;
/// Times a graphed step's host time. So much more in an eager step is the Python between its launches.
constexpr double kEagerHostFactor = 4;
/// A container that has used up its CPU quota stops for at least this long, or loses too little to matter.
constexpr Nanos kShortestThrottle = 3 * kMillisecond;
/// So many stops do not end on one grid by chance.
constexpr size_t kFewestThrottles = 5;
/// So many calls that launch nothing, just before a stop, show a thread that polls.
constexpr size_t kFewestPolls = 5;
/// Of the period: how far from the grid a host may make its first call, with the Python that precedes it.
constexpr Nanos kGridSlackOneIn = 40;
/// A step's first and last kernels fetch its input and its result, and a program may well wait between those.
constexpr double kEdgeOfStepShare = 0.05;
/// The periods that Linux's quota is given, in milliseconds. The default comes first, then the longest.
constexpr std::array<Nanos, 9> kQuotaPeriods = {100, 1000, 500, 250, 200, 50, 25, 20, 10};
/// The same kernels on the same shapes vary by a few percent. Slower by this factor, the GPU has changed.
constexpr double kSlowdownFactor = 1.07;
/// Where nothing shows that the work is the same, kernels slower by this factor are far likelier a larger size.
constexpr double kLargerSizeFactor = 1.75;
/// A speed must last this many steps to count, as the old one or as the new.
constexpr size_t kLastingSteps = 5;
/// A slower GPU slows nearly all its work. A longer context or busier experts slow only their own kernels.
constexpr double kSlowedShare = 0.8;
/// A user notices a token that takes this many times as long as the others.
constexpr double kInterferenceFactor = 3;
struct LaunchStorm {
    double kernelsASecond;
    double median;
};
/// Kernels so many and so short that a launch costs about as much as they do. Scripts read the result, as
/// `is_launch_storm`.
constexpr std::array<LaunchStorm, 2> kLaunchStorms = {{{50'000, 10 * kMicrosecond}, {100'000, 20 * kMicrosecond}}};

// The host's code

/// With fewer samples, a function's share is hardly more than chance, and it is not named.
constexpr int64_t kFewestStackSamples = 10;
/// After a long stretch in which Python could not be interrupted, the sampler may find it somewhere else. This many
/// such stacks do not agree by chance.
constexpr int64_t kFewestStuckStretches = 2;
/// nsys's default, for a trace with too few samples to show its own.
constexpr Nanos kUsualSamplingPeriod = kMillisecond;
/// How many periods one sample may stand for. Python's sampler is often late, as it needs the GIL. A longer silence of
/// the CPU's shows that the thread did not run.
constexpr double kPythonSampleReach = 4;
constexpr double kCpuSampleReach = 1.5;
/// A function with this share of all launching is the step itself, or a large part, such as the forward pass.
constexpr double kTrunkOneIn = 5;
/// A thread that computes is found on many lines. One that spends this much on a single one sleeps there.
constexpr double kDormantShare = 0.9;
/// Python asks the holder for the GIL after this long, unless the program has set another interval.
constexpr Nanos kGilTurn = 5 * kMillisecond;
/// A few turns. Only native code or a garbage collection keeps the GIL for longer.
constexpr Nanos kLongestGilWait = 20 * kMillisecond;
/// A thread that runs Python keeps the GIL from the sampler for a third of the samples or so. One that waits, hardly
/// ever.
constexpr int64_t kKeptGilOneIn = 10;
/// A smaller part of a loss is not named among the functions inside it.
constexpr double kInnerFunctionOneIn = 10;
/// An idle server's loop goes round several functions. One that holds this much of a gap is a single piece of work.
constexpr double kFilledGapShare = 0.8;
/// With less of a function's time on its busiest line, the others are named too.
constexpr double kOneLinesShare = 2.0 / 3;
/// A share that is scaled up by more, from the calls with a stack to all, is called an estimate.
constexpr double kEstimatedFactor = 1.1;
/// One sample may have been taken late. A gap bears a function's name where this many agree.
constexpr int64_t kFewestSamplesInGap = 2;

// Opportunities

/// What stays of a float32 matrix product at the least: tensor cores have 16 times its peak on an A100 or an H100.
constexpr double kTensorCoreRest = 1.0 / 16;
/// What stays of attention's two products at the least: fused, they store no scores, and skip the masked half.
constexpr double kAttentionProductsRest = 0.25;
/// Two kernels in a row are often a cast and its use, which no library fuses.
constexpr size_t kShortestChain = 3;
/// What stays of a long chain at the least, as a fused kernel still reads its inputs and writes its outputs.
constexpr double kFusedRest = 0.2;

// The replay

/// The host's clock and the GPU's differ by some microseconds. An effect further before its cause is a contradiction.
constexpr Nanos kClockSkew = 100 * kMicrosecond;
/// A copy and a kernel of one stream may seem to overlap by this much.
constexpr Nanos kStreamOverlap = kMicrosecond;
/// A stream goes on within this time of what it waited for.
constexpr Nanos kHandOverTime = 25 * kMicrosecond;
/// What a call costs at the most where it does not wait.
constexpr Nanos kCallTime = 10 * kMicrosecond;
/// CUDA stages a pageable copy up to this size, and returns without waiting for the stream.
constexpr int64_t kStagedCopyBytes = 64 * 1024;
/// A GPU's queue holds about a thousand kernels, and fewer beside large graphs. Behind this many, a launch that takes
/// kBlockedLaunchFactor times as long as usual is waiting for room.
constexpr int64_t kDeepQueue = 64;
constexpr Nanos kBlockedLaunchFactor = 3;
/// A loop that polls sleeps for a millisecond at the most. A watchdog asks less often, and nobody waits for it.
constexpr Nanos kLongestPollGap = 2 * kMillisecond;
/// Waking a thread takes tens of microseconds, so a shorter silence is no wait, and a shorter range no work of its own.
constexpr Nanos kShortestSleep = 100 * kMicrosecond;
/// Of a family's ranges. Where so many end just after another thread's signal, they are waits.
constexpr double kPromptedShare = 0.75;
/// Of the time between a thread's signals. By chance, another would go on half of it after one.
constexpr double kChanceDelayShare = 0.25;
/// An operation or a thread that goes on so long after all that it needed was held by something that is not in the
/// trace.
constexpr Nanos kUnexplainedLag = 250 * kMicrosecond;
/// Of the critical path. With more such time nothing is predicted.
constexpr double kUnexplainedPathShare = 0.2;
/// How far a replay without edits may be from the trace, and how much of a step may be collectives without partners.
constexpr double kReplayErrorShare = 0.02;
/// A host whose own time exceeds the replayed steps by this factor is still using up its lead.
constexpr double kUnsettledFactor = 1.02;
/// The time of a smaller pinned copy is mostly latency, and says little of the link's rate.
constexpr double kTellingCopyBytes = 1 << 20;
/// A graph's own launch costs about as much as fewer launches do.
constexpr size_t kFewestGraphedLaunches = 3;
/// A host that runs ahead needs this many steps to settle after an edit.
constexpr size_t kSettlingSteps = 2;
/// Between two kernels of a CUDA graph, on an H100. Used where the trace has no graph.
constexpr Nanos kGapInGraph = 500;
/// What launching a graph costs for each of its kernels while they are traced, likewise.
constexpr Nanos kGraphLaunchANode = 1'250;
/// What a whole graph's launch costs without the profiler.
constexpr Nanos kUntracedGraphLaunch = 10 * kMicrosecond;
/// What stays of a kernel however finely its work is split.
constexpr Nanos kKernelFixedCost = 4 * kMicrosecond;
/// Of a step. A fix that is predicted to win less wins next to nothing.
constexpr double kSmallestGainPercent = 1;
/// Of the critical path's time in one part. With less on any one rank, no rank is named.
constexpr double kOneRanksShare = 2.0 / 3;
/// A range with less of the kernel time, such as a check for NaNs, can go altogether. More is the model's own work.
constexpr double kRemovableShare = 0.1;

// Comparisons

/// Two captures of one program differ by about this much, however steady each is.
constexpr int kNoChangePercent = 2;
/// Steps whose tokens differ by more are not the same work, so the time a token is compared.
constexpr double kOtherTokensFactor = 1.05;
/// Attention that differs by this factor, while the matrix products stay within the next one, ran on other contexts.
constexpr double kOtherContextFactor = 1.3;
constexpr double kSameGemmFactor = 1.1;
/// Kernel counts further apart suggest another model rather than another setting.
constexpr double kOtherKernelsFactor = 1.5;
/// With more compute of kinds that the other run lacks, the two may be different work. The warning calls it a quarter.
constexpr double kForeignShare = 0.25;
/// A deviation of fewer steps is itself mostly noise. The warning spells this number out.
constexpr size_t kFewestStepsForNoise = 5;
/// Compute that shrinks by less on more GPUs is run whole on each.
constexpr double kUnshrunkFactor = 1.1;
/// A reason for a change must reach this share of the shorter step, to stand out from noise.
constexpr double kReasonOfStepOneIn = 100;
/// Beside a large change, a small one explains nothing.
constexpr double kReasonOfChangeOneIn = 25;
/// Of the step. Lower than for a change, since the shortfall's parts should add up to it.
constexpr double kShortfallOneIn = 400;
/// A kernel or range is named where it holds this much of its part's change.
constexpr double kReasonItemOneIn = 10;

// Sweeps

/// Within this, two runs' tokens are one workload, as a server holds a few requests more or fewer; and two steps that
/// the noise cannot tell apart may be called the same.
constexpr double kNearFactor = 1.1;
/// Where twice the GPUs give less than this, the second half of them is under 40% useful.
constexpr double kScalingStopsFactor = 1.4;
/// Scaling that is this efficient needs no explanation.
constexpr double kNearIdealPercent = 95;

} // namespace nsx::thresholds
