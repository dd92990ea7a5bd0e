#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

struct Copies {
    double exposed = 0; ///< The time in which nothing else ran, or the GPU waited for the call.
    double count = 0;
    double bytes = 0;
    double time = 0;
};

/// The kind of copy, and the range that launched it, behind most of the loss.
struct WorstCopies {
    FamilyId family = kNoFamily;
    CopyKind kind = CopyKind::Unknown;
    HostMemory host = HostMemory::NotInvolved;
    Copies copies;
};

WorstCopies findWorstCopies(const Inquiry& inquiry) {
    const Run& run = inquiry.run();
    Groups<Copies> groups;
    for (const RankId index : inquiry.ranks()) {
        const Rank& rank = run.trace.devices[index];
        const Operations& ops = rank.ops;
        ops.forEachIn(inquiry.spans(index), [&](EventId op) {
            if (!ops.isTransfer(op))
                return;
            const Transfer& transfer = rank.transferOf(op);
            const bool isLaunched = ops.launch[op] != kNone;
            const FamilyId family = run.traits.family(run.trace.nameOf(run.trace.rangeOf(ops, op)));
            Copies& copies = groups[pairKey(family, uint32_t(transfer.kind) << 8 | uint32_t(transfer.host))];
            run.ledger(index).forEach(ops.span(op), [&](Span piece, Part part) {
                copies.exposed += part == Part::Copy ? double(piece.length()) : 0;
            });
            if (isLaunched) {
                forEachStall(run.accounts[index].stalls, {run.trace.launchSpan(ops, op)},
                             [&](const Stall& stall, Span piece) {
                                 copies.exposed += stall.cause == Part::CopyCall ? double(piece.length()) : 0;
                             });
            }
            copies.count += 1;
            copies.bytes += double(transfer.bytes);
            copies.time += double(ops.duration(op));
        });
    }
    const auto top = groups.largest([](const Copies& copies) { return copies.exposed; }, 1);
    if (top.empty())
        return {};
    const uint64_t key = top.front()->key;
    return {FamilyId(highOf(key)), CopyKind(lowOf(key) >> 8), HostMemory(lowOf(key) & 0xff), top.front()->value};
}

QString adviceOn(const WorstCopies& worst) {
    if (worst.kind == CopyKind::Memset)
        return "Clear only the memory that is read before it is written, or fold the clearing into the kernel that "
               "uses it.";
    if (worst.copies.bytes < thresholds::kSmallCopyBytes * worst.copies.count)
        return "Copies this small cost their call, not their bytes. Pack them into one pinned buffer and copy that "
               "once a step.";
    if (worst.host == HostMemory::Pageable)
        return "Pin the host buffer (`pin_memory()`), and copy with `non_blocking=True` on a stream of its own, one "
               "block ahead of the compute that needs it.";
    if (worst.host == HostMemory::Pinned)
        return "The memory is pinned already. Copy on a stream of its own, one block ahead of the compute that needs "
               "it; if the link is then full, send fewer bytes.";
    if (worst.host == HostMemory::Unknown)
        return "Check that the host buffer is pinned (`pin_memory()`), which the trace does not say. Copy with "
               "`non_blocking=True` on a stream of its own, one block ahead of the compute that needs it.";
    return "Look for a `clone()`, `contiguous()` or `cat()` that could write in place, or move the copy to a stream of "
           "its own.";
}

} // namespace

void findCopyBound(Inquiry& inquiry, Findings& findings) {
    const Loss loss = inquiry.lossTo({Part::Copy, Part::CopyCall});
    if (!inquiry.matters(loss.total))
        return;
    inquiry.claim({Part::Copy, Part::CopyCall});
    Finding finding = inquiry.open("copy_bound", loss);
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    const WorstCopies worst = findWorstCopies(focus);
    const Copies& copies = worst.copies;
    const bool isPageable = worst.host == HostMemory::Pageable;
    const QString memory = isPageable ? "pageable " : worst.host == HostMemory::Pinned ? "pinned " : "";
    const QString what = (worst.kind == CopyKind::Memset ? "memsets" : memory + "copies") +
                         (worst.family == kNoFamily ? QString() : " in " + placeName(inquiry.run(), worst.family));

    blameFamily(inquiry.run(), finding, worst.family, Part::Copy);
    finding.title = capitalized(what) + " hold up the GPU";
    finding.headline = {"Copy-bound: %1 take %2.", what, finding.cost.phrase()};
    inquiry.predictFix(finding, {without(isPageable ? Part::CopyCall : Part::Copy)});
    finding.outlook = {"%1 would take %2.", isPageable ? "Pinning that memory" : "Hiding them behind compute",
                       finding.improvement()};
    const auto inFocus = [&](Part part) { return focus.mean(double(focus.budget()[part])); };
    if (const double compute = focus.mean(double(focus.budget().compute()));
        !isPageable && compute < inFocus(Part::Copy) + inFocus(Part::CopyCall)) {
        finding.outlook = {"There is only %1 of compute to hide them behind, so most of the gain needs fewer bytes or "
                           "a faster link. Doing without them would take %2.",
                           focus.timeAStep(compute), finding.improvement()};
    }
    if (copies.count > 0) {
        finding.addEvidence("%1 (%2%3) of %4 each, at %5 GB/s.",
                            focus.countAStep(inquiry.mean(copies.count), "transfer"), memory, copyKindName(worst.kind),
                            figure::Size{copies.bytes / copies.count},
                            figure::Number{ratio(copies.bytes, copies.time)});
    }
    finding.addEvidence("The GPU only copies for %1, and idles for %2 while the host is in the copy call.",
                        focus.timeAStep(inFocus(Part::Copy)), focus.timeAStep(inFocus(Part::CopyCall)));
    if (isPageable)
        finding.addEvidence("Pageable memory is staged through a buffer of the driver's, which is slow and blocks the "
                            "calling thread.");
    finding.advice << adviceOn(worst);
    findings.push_back(std::move(finding));
}

} // namespace nsx
