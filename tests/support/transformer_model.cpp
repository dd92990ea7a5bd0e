#include "tests/support/transformer_model.h"

namespace nsx::test {
namespace {

/// Launches one step's kernels.
class StepWriter {
public:
    StepWriter(TransformerModel& model, Worker& first) : m_model(model), m_first(first), m_on(&first) {}

    Span write() {
        for (int batch = 0; batch < m_model.microBatches; ++batch) {
            m_shape = m_model.changesShape ? int(m_model.random() % 5) : 0;
            forward();
            if (m_model.task == TransformerModel::Train)
                backward();
        }
        if (m_model.task == TransformerModel::Generate)
            launch("reduce_kernel<ArgMaxOps>");
        for (int i = 0; m_model.task == TransformerModel::Train && i < 8 * m_model.layers; ++i)
            launch(m_model.isOptimizerFused ? "multi_tensor_apply_kernel<Adam>" : "elementwise_kernel<add>");
        if (m_model.syncs != TransformerModel::Never)
            m_on->sync();
        moveTo(m_first);
        return m_attention;
    }

private:
    void moveTo(Worker& next) {
        next.host = m_on->host;
        next.gpu = std::max(next.gpu, m_on->gpu);
        m_on = &next;
    }

    Span launch(const QString& name, int use = 0) {
        const Nanos time = 20 * kMicrosecond * m_model.size;
        m_on->grid = 1000 * m_model.size + 10 * m_shape + use;
        if (m_isCapturing) {
            m_graph << name;
            return {};
        }
        return m_on->launch(name, time);
    }

    void matmul(int use) { launch("nvjet_variant_" + QString::number(m_shape), use); }

    void attend(const QString& name) {
        const Span span = launch(name);
        if (m_on == &m_first && !m_isCapturing)
            m_attention = m_attention.unitedWith(span);
    }

    void layer(int index) {
        launch("rms_norm_kernel");
        matmul(1);
        const bool isOther = m_model.layerGroup > 0 && index % m_model.layerGroup == m_model.layerGroup - 1;
        if (m_model.isAttentionFused) {
            attend(isOther ? "flash_fwd_kernel<full>" : "flash_fwd_kernel<sliding>");
        } else {
            matmul(5);
            attend(isOther ? "cunn_SoftMaxForward" : "softmax_warp_forward");
            matmul(6);
        }
        matmul(2);
        launch("elementwise_kernel<add>");
        launch("rms_norm_kernel");
        if (m_model.mostExperts > 0) {
            matmul(7);
            launch("softmax_warp_forward", 1);
            launch("gatherTopK");
        }
        for (auto expert = m_model.random() % unsigned(std::max(1, m_model.mostExperts)) + 1; expert > 0; --expert) {
            if (m_model.mostExperts > 0)
                launch("vectorized_gather_kernel", 1 + int(m_model.random() % 9));
            matmul(3);
            launch("silu_kernel");
            matmul(4);
        }
        launch("elementwise_kernel<add>");
        if (m_model.syncs == TransformerModel::EachLayer && !m_isCapturing)
            m_on->sync();
    }

    void forward() {
        m_isCapturing = m_model.usesGraphs;
        launch("indexSelectLargeIndex");
        for (int index = 0; index < m_model.layers; ++index) {
            if (m_model.secondGpu && index == (m_model.layers + 1) / 2)
                moveTo(*m_model.secondGpu);
            layer(index);
        }
        launch("rms_norm_kernel");
        launch("nvjet_head", 9);
        if (!std::exchange(m_isCapturing, false))
            return;
        const Nanos time = 20 * kMicrosecond * m_model.size;
        m_on->replay(1 + m_shape, m_graph, time);
        m_attention = m_attention.unitedWith({m_on->gpu - time * (m_graph.size() - 3), m_on->gpu - 3 * time});
        m_graph.clear();
    }

    void backward() {
        const int mainThread = int(m_on->globalTid() & 0xffffff);
        launch("nll_loss_forward");
        m_on->onThread(mainThread + (m_model.hasBackwardThread ? 1000 : 0));
        launch("nll_loss_backward");
        for (int index = 0; index < m_model.layers; ++index) {
            if (m_model.recomputes)
                layer(index);
            for (const int use : {4, 4, 3, 3, 2, 2})
                matmul(use);
            launch(m_model.isAttentionFused ? "flash_bwd_kernel" : "softmax_warp_backward");
            matmul(1);
            launch("elementwise_kernel<add>");
        }
        m_on->onThread(mainThread);
        if (m_model.secondGpu)
            moveTo(m_first);
    }

    TransformerModel& m_model;
    Worker& m_first;
    Worker* m_on;
    int m_shape = 0;
    bool m_isCapturing = false;
    QStringList m_graph;
    Span m_attention = {INT64_MAX, INT64_MIN};
};

} // namespace

TransformerModel TransformerModel::drawn(unsigned seed) {
    TransformerModel model = {.random = std::mt19937(seed)};
    const auto below = [&](int count) { return int(model.random() % unsigned(count)); };
    model.task = Task(below(3));
    model.syncs = Syncs(below(3));
    model.layerGroup = below(4) == 0 ? 2 + below(3) : 0;
    model.layers = model.layerGroup > 0 ? model.layerGroup * (2 + below(3)) : 2 + below(11);
    model.microBatches = model.task == Train ? 1 + below(4) : 1;
    model.isAttentionFused = below(3) > 0;
    model.isOptimizerFused = below(2) == 0;
    model.usesGraphs = below(4) == 0;
    model.changesShape = below(3) == 0;
    model.mostExperts = below(4) == 0 ? 4 : 0;
    model.hasBackwardThread = below(2) == 0;
    model.recomputes = below(3) == 0;
    return model;
}

Span TransformerModel::step(Worker& worker) {
    return StepWriter(*this, worker).write();
}

} // namespace nsx::test
