#include "core/import/pytorch/block_cutter.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/import/pytorch/json_bounds.h"
#include "core/import/pytorch/json_probe.h"

namespace nsx {

BlockCutter::BlockCutter(const QString& path, size_t blockBytes)
    : m_path(path), m_blockBytes(blockBytes), m_stream(path, path) {
    TextBlock block;
    while (!m_isAtEnd && block.size <= limits::kEventBytes) {
        readMore(block);
        const std::string_view text = jsonIn(block.text());
        const std::optional<size_t> list = text.starts_with('[') ? 0 : valueOfKey(text, "traceEvents");
        if (list && text.substr(*list).starts_with('[')) {
            m_head = text.substr(0, *list);
            m_rest = text.substr(*list + 1);
            return;
        }
    }
    refuseWithoutEvents(path, block.text(), m_isAtEnd);
}

void BlockCutter::readMore(TextBlock& block) {
    const size_t wanted = std::min(std::max(m_blockBytes, block.size), limits::kEventBytes + 1 - block.size);
    block.buffer.resize(1 + block.size + wanted + TextBlock::kPadding);
    const size_t count = m_isAtEnd ? 0 : m_stream.read(block.buffer.begin() + 1 + block.size, wanted);
    block.size += count;
    m_isAtEnd = count < wanted;
}

bool BlockCutter::next(TextBlock& block) {
    if (m_isDone)
        return false;
    block.size = m_rest.size();
    block.buffer.resize(1 + block.size);
    std::copy(m_rest.begin(), m_rest.end(), block.buffer.begin() + 1);
    while (block.size <= limits::kEventBytes) {
        readMore(block);
        const size_t cut = lastEvent(block.text()).value_or(0);
        m_isDone = block.isLast = cut == 0 && m_isAtEnd;
        if (cut > 0) {
            m_rest = block.text().substr(cut);
            block.size = cut;
        }
        if (cut > 0 || m_isDone)
            return true;
    }
    throw Error(m_path,
                Message::tr("Over %1 of it hold no whole event, which is the limit.")
                    .with(formatBytes(double(limits::kEventBytes))),
                Message::tr("The file is damaged, or is no trace. Copy it again."));
}

} // namespace nsx
