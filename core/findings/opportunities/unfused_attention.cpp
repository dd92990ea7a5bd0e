#include "core/findings/opportunities/survey.h"

namespace nsx {
namespace {

/// The matrix product nearest to `position` in that direction, where only plain kernels lie between.
std::optional<size_t> productBeside(const KernelSequence& kernels, size_t position, int direction) {
    constexpr int kReach = 32;
    for (int distance = 0; distance < kReach; ++distance) {
        position += size_t(direction);
        if (position >= kernels.size())
            break;
        if (const Hint hint = kernels[position].hint; hint != Hint::None && hint != Hint::Fill && hint != Hint::Softmax)
            return hint == Hint::Matmul ? std::optional(position) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

void findUnfusedAttention(Survey& survey, Opportunities& opportunities) {
    // A softmax that is written out has a sum after its exponential. A state-space model has only the exponential.
    static const QRegularExpression normalizes("(?i)soft_?max|reduce_kernel");
    const KernelSequence& kernels = survey.kernels();
    Work work = survey.emptyWork();
    Groups<std::optional<bool>> verdicts;
    size_t count = 0;
    for (size_t position = 0; position < kernels.size(); ++position) {
        if (kernels[position].hint != Hint::Softmax)
            continue;
        const std::optional<size_t> scores = productBeside(kernels, position, -1);
        const std::optional<size_t> values = productBeside(kernels, position, 1);
        bool isSoftmax = false;
        for (size_t after = position; scores && values && after < *values; ++after)
            isSoftmax = isSoftmax || survey.isNamed(after, normalizes, verdicts);
        if (!scores || !values || !isSoftmax)
            continue;
        ++count;
        for (size_t member = *scores; member <= *values; ++member)
            survey.take(work, member,
                        kernels[member].hint == Hint::Matmul ? 1 - thresholds::kAttentionProductsRest : 1);
        position = *values;
    }
    std::optional<Opportunity> found =
        survey.open("unfused_attention", work, "Attention that is not fused takes", "one fused kernel");
    if (!found || count < 2)
        return;
    found->subject = categoryKey(Part::Attention);
    found->title = "Attention is not fused";
    found->addEvidence(
        "Each layer writes its scores to memory, masks and normalizes them, and reads them again. The bound "
        "leaves a quarter of the two matrix products%1.",
        survey.inquiry().isTraining() ? ", in the forward pass alone" : "");
    found->advice << "Call `torch.nn.functional.scaled_dot_product_attention`, or in transformers set "
                     "`attn_implementation=\"sdpa\"`. Its fastest kernels need bfloat16 or float16.";
    survey.inquiry().adviseForEngine(*found, "attention");
    opportunities.push_back(std::move(*found));
}

} // namespace nsx
