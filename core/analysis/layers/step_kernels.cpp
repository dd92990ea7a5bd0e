#include "core/analysis/layers/step_kernels.h"

namespace nsx {
namespace {

/// An RMS norm in plain PyTorch: a cast, a square, a mean, an epsilon, the root, and two scalings around a cast.
void markWrittenNorm(StepKernels& kernels, size_t root) {
    constexpr size_t kFromSquare = 4;
    size_t first = root;
    while (first > 0 && root - first < kFromSquare && kernels[first].arithmetic != Arithmetic::Square)
        --first;
    const auto isMean = [](const StepKernel& kernel) { return kernel.arithmetic == Arithmetic::Mean; };
    if (kernels[first].arithmetic != Arithmetic::Square || !holdsAny(kernels, {first, root}, isMean))
        return;
    first -= first > 0 && kernels[first - 1].arithmetic == Arithmetic::Cast ? 1 : 0;
    size_t last = root + 1;
    for (int scalings = 0; last < kernels.size() && scalings < 2; ++last) {
        if (kernels[last].arithmetic != Arithmetic::Scale && kernels[last].arithmetic != Arithmetic::Cast)
            break;
        scalings += kernels[last].arithmetic == Arithmetic::Scale ? 1 : 0;
    }
    assignRest(kernels, {first, last}, Role::Norm);
}

} // namespace

StepKernels readKernels(KernelSequence& sequence, KernelSigns& signs) {
    StepKernels kernels(sequence.size());
    RangeRef lastProduct;
    for (size_t place = 0; place < kernels.size(); ++place) {
        const NameId name = sequence.name(place);
        StepKernel& kernel = kernels[place];
        kernel.category = sequence.traits().category(name);
        kernel.hint = sequence.traits().hint(name);
        kernel.isBackward = sequence[place].hint == Hint::Backward;
        kernel.continuesProduct = kernel.category == Part::Gemm && kernel.hint == Hint::None;
        kernel.name = name;
        kernel.symbol = sequence.symbol(place);
        kernel.role = roleOfCategory(kernel.category);
        if (kernel.category == Part::Elementwise)
            kernel.arithmetic = signs.arithmeticOf(name);
        if (!kernel.isProduct() && (kernel.category != Part::Other || kernel.hint != Hint::None))
            continue;

        const RangeSigns said = signs.around(sequence.opsOf(place), sequence[place].op);
        kernel.namedRole = said.role;
        if (said.hint == Hint::Matmul) {
            kernel.continuesProduct =
                said.product.thread == lastProduct.thread && said.product.range == lastProduct.range;
            kernel.hint = kernel.continuesProduct ? Hint::None : Hint::Matmul;
            lastProduct = said.product;
        } else if (said.hint == Hint::Attention && !kernel.isProduct()) {
            kernel.hint = Hint::Attention;
            kernel.role = Role::Attention;
        }
        if (!kernel.isBackward)
            sequence.setHint(place, kernel.hint);
    }
    for (size_t place = 0; place < kernels.size(); ++place) {
        if (kernels[place].arithmetic == Arithmetic::Root)
            markWrittenNorm(kernels, place);
    }
    return kernels;
}

Places productsIn(const StepKernels& kernels, KernelBlock block, bool isBackward) {
    Places products;
    for (size_t place = block.first; place < block.last; ++place) {
        if (kernels[place].isProduct() && kernels[place].isBackward == isBackward)
            products.push_back(place);
    }
    return products;
}

void assignProducts(StepKernels& kernels, std::span<const size_t> products, Role role) {
    // A kernel of another stream may come between a product and its reduction.
    constexpr size_t kReach = 4;
    for (const size_t product : products) {
        kernels[product].role = role;
        for (size_t next = product + 1; next < std::min(kernels.size(), product + kReach) && !kernels[next].isProduct();
             ++next) {
            if (kernels[next].continuesProduct)
                kernels[next].role = role;
        }
    }
}

void assignRest(StepKernels& kernels, KernelBlock block, Role role) {
    for (size_t place = block.first; place < block.last; ++place) {
        if (kernels[place].role == Role::Other)
            kernels[place].role = role;
    }
}

} // namespace nsx
