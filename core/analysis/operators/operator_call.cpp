#include "core/analysis/operators/operator_call.h"

#include <QtGlobal>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

namespace nsx {
namespace {

using Shape = std::vector<double>;

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// The name of one of ATen's operators without its namespace, and without the underscore of one that works in place.
std::string_view atenName(std::string_view name) {
    constexpr std::string_view kPrefix = "aten::";
    if (!name.starts_with(kPrefix))
        return {};
    return name.substr(kPrefix.size(), name.size() - kPrefix.size() - (name.ends_with('_') ? 1 : 0));
}

double elementsOf(const Shape& shape) {
    return shape.empty() ? 0 : std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies());
}

/// One for each innermost list. An argument that is no tensor has an empty one.
std::vector<Shape> shapesIn(std::string_view sizes) {
    std::vector<Shape> shapes;
    for (size_t at = 1; at < sizes.size(); ++at) {
        if (sizes[at] == '[' && (sizes[at - 1] != '[' || shapes.empty()))
            shapes.emplace_back();
        uint32_t side = 0;
        const auto [end, error] = std::from_chars(sizes.data() + at, sizes.data() + sizes.size(), side);
        if (error == std::errc::result_out_of_range)
            return {};
        if (error == std::errc() && !shapes.empty()) {
            shapes.back().push_back(side);
            at = size_t(end - sizes.data()) - 1;
        }
    }
    // No tensor is so large, and sums of such figures would not stay finite.
    constexpr double kMostElements = 1e15;
    const auto isAbsurd = [](const Shape& shape) { return !(elementsOf(shape) < kMostElements); };
    return std::any_of(shapes.begin(), shapes.end(), isAbsurd) ? std::vector<Shape>() : shapes;
}

/// [m, k] by [k, n], or a batch of such.
std::optional<OperatorWork> productWork(std::span<const Shape> shapes) {
    if (shapes.size() < 2 || shapes[0].size() < 2 || shapes[0].size() != shapes[1].size() || shapes[0].back() == 0)
        return std::nullopt;
    const double outputs = elementsOf(shapes[0]) / shapes[0].back() * shapes[1].back();
    const double repeated = elementsOf(shapes[1]) - elementsOf({shapes[1].end() - 2, shapes[1].end()});
    return OperatorWork{2 * outputs * shapes[0].back(), elementsOf(shapes[0]) + elementsOf(shapes[1]) + outputs,
                        std::max(0.0, repeated)};
}

/// Query, key and value, each [batch, heads, tokens, size]. The sizes do not say whether it is causal: with as many
/// queries as keys it is taken to be, and half the products are skipped.
std::optional<OperatorWork> attentionWork(std::span<const Shape> shapes, bool isBackward) {
    constexpr size_t kTokens = 2;
    if (shapes.size() < 3 || std::any_of(shapes.begin(), shapes.begin() + 3, [](auto& s) { return s.size() != 4; }))
        return std::nullopt;
    const Shape& query = shapes[0];
    const double keys = shapes[1][kTokens] / (query[kTokens] == shapes[1][kTokens] ? 2 : 1);
    const double flops = 2 * query[0] * query[1] * query[kTokens] * keys * (query[3] + shapes[2][3]);
    const double elements = 2 * elementsOf(query) + elementsOf(shapes[1]) + elementsOf(shapes[2]);
    return isBackward ? OperatorWork{2 * flops, 2 * elements} : OperatorWork{flops, elements};
}

std::optional<OperatorWork> elementwiseWork(std::span<const Shape> shapes, std::string_view aten) {
    double read = 0;
    double largest = 0;
    for (const Shape& shape : shapes) {
        largest = std::max(largest, elementsOf(shape));
        read += elementsOf(shape);
    }
    if (aten == "copy")
        return OperatorWork{0, read};
    // For these two PyTorch counts the first operand's elements, even where that is the one that is broadcast.
    return OperatorWork{isAmong(aten, {"add", "mul"}) ? std::max(1.0, elementsOf(shapes[0])) : largest, read + largest};
}

/// The variants that choose a backend. The one that users call holds one of them, and they hold what launches.
bool isFusedAttention(std::string_view aten) {
    return aten.starts_with("_scaled_dot_product_") && !aten.ends_with("_math");
}

} // namespace

std::optional<OperatorCall> OperatorCall::parse(std::string_view range) {
    const size_t comma = range.find(", ");
    const std::string_view rest = comma == range.npos ? std::string_view() : range.substr(comma + 2);
    if (!range.starts_with("aten::") && !range.starts_with("torch.") && !rest.starts_with("op_id = ") &&
        !rest.starts_with("seq = ") && !rest.starts_with("sizes = "))
        return std::nullopt;
    OperatorCall call = {range.substr(0, comma)};
    constexpr std::string_view kSizes = "sizes = [";
    if (const size_t at = rest.find(kSizes); at != rest.npos) {
        call.sizes = rest.substr(at + kSizes.size() - 1);
        call.sizes = call.sizes.substr(0, call.sizes.find(", input_op_ids"));
    }
    return call;
}

std::optional<OperatorCall> OperatorCall::of(const Trace& trace, NameId name) {
    if (!(trace.nameUses[name] & (trace.hasOperatorLists ? UsedByOperator : UsedByRange)))
        return std::nullopt;
    const std::string_view text = trace.names[name];
    if (!trace.hasOperatorLists)
        return parse(text);
    const size_t at = text.rfind(kBeforeSizes);
    return OperatorCall{text.substr(0, at),
                        at == text.npos ? std::string_view() : text.substr(at + std::strlen(kBeforeSizes))};
}

const char* OperatorCall::kind() const {
    return name.starts_with("torch.nn.modules.") ? QT_TRANSLATE_NOOP("nsx", "module")
           : isOperator()                        ? QT_TRANSLATE_NOOP("nsx", "operator")
                                                 : QT_TRANSLATE_NOOP("nsx", "function");
}

Hint OperatorCall::hint() const {
    const std::string_view aten = atenName(name);
    if (isAmong(aten, {"mm", "addmm", "bmm", "baddbmm", "_scaled_mm", "_int_mm"}) ||
        name == "torch.nn.functional.linear")
        return Hint::Matmul;
    return aten.ends_with("_attention_forward") ? Hint::Attention : Hint::None;
}

std::optional<OperatorWork> OperatorCall::work() const {
    const std::string_view aten = atenName(name);
    const bool isProduct = hint() == Hint::Matmul;
    const bool isElementwise = isAmong(aten, {"add", "sub", "mul", "div", "neg", "pow", "exp", "sqrt", "rsqrt", "tanh",
                                              "sigmoid", "silu", "gelu", "silu_backward", "gelu_backward", "copy"});
    if (!isProduct && !isElementwise && !isFusedAttention(aten))
        return std::nullopt;
    const std::vector<Shape> shapes = shapesIn(sizes);
    if (shapes.empty())
        return std::nullopt;
    if (isElementwise)
        return elementwiseWork(shapes, aten);
    // A bias, or the output's gradient, comes before the operands.
    const bool isBackward = aten.ends_with("_backward");
    const auto operands = std::span(shapes).subspan(isBackward || aten == "addmm" || aten == "baddbmm" ? 1 : 0);
    return isProduct ? productWork(operands) : attentionWork(operands, isBackward);
}

} // namespace nsx
