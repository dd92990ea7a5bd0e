#include "core/import/pytorch/event_decoder.h"

#include "core/base/limits.h"
#include "core/import/pytorch/event_values.h"

namespace nsx {
namespace {

/// Both -1 and all ones stand for none.
Index indexIn(std::string_view text) {
    const int64_t number = numberIn(text).value_or(0);
    return number > 0 ? Index(number) : Index(kNone);
}

int64_t streamIn(std::string_view text) {
    return indexIn(text) == kNone ? kUnknownStream : int64_t(indexIn(text));
}

std::array<int64_t, 3> sidesIn(std::string_view list) {
    std::array<int64_t, 3> sides{};
    for (int64_t& side : sides)
        side = takeNumber(list).value_or(0);
    return sides;
}

std::optional<TraceEvent::Kind> kindOf(std::string_view phase, std::string_view category, std::string_view name) {
    using enum TraceEvent::Kind;
    static constexpr auto spans =
        std::to_array<std::pair<std::string_view, TraceEvent::Kind>>({{"python_function", Frame},
                                                                      {"cpu_op", Operator},
                                                                      {"kernel", Kernel},
                                                                      {"cuda_runtime", Call},
                                                                      {"cuda_driver", Call},
                                                                      {"gpu_memcpy", Transfer},
                                                                      {"gpu_memset", Transfer},
                                                                      {"user_annotation", Label},
                                                                      {"cuda_sync", Sync},
                                                                      {"overhead", Overhead},
                                                                      {"Operator", Operator},
                                                                      {"Kernel", Kernel},
                                                                      {"Runtime", Call},
                                                                      {"Memcpy", Transfer},
                                                                      {"Memset", Transfer}});
    if (phase == "X") {
        for (const auto& [known, kind] : spans) {
            if (category == known)
                return kind == Operator && isLabelName(name, category == "Operator") ? Label : kind;
        }
    }
    if (phase == "i" && name == "[memory]")
        return Memory;
    if (phase == "M" && (name == "process_name" || name == "thread_name"))
        return name == "process_name" ? ProcessName : ThreadName;
    return std::nullopt;
}

/// The bytes of `count` elements, where they can be believed.
int64_t bytesOf(double count, std::string_view type) {
    const double bytes = count * elementBytesOf(type).value_or(0);
    return bytes > 0 && bytes <= double(limits::kTransferBytes) ? int64_t(bytes) : NcclPayload::kAbsent;
}

/// Fills one event from its arguments.
class ArgumentReader {
public:
    ArgumentReader(const EventFields& fields, TraceEvent& event, std::string& texts)
        : m_fields(fields), m_event(event), m_texts(texts) {}

    void read() {
        m_event.name = keep({m_fields[m_event.isTimed() ? Name : NameArgument]});
        if (m_event.kind == TraceEvent::Frame)
            return;
        m_event.correlation = indexIn(m_fields[Correlation]);
        switch (m_event.kind) {
        case TraceEvent::Kernel:
        case TraceEvent::Transfer: return readOperation();
        case TraceEvent::Operator:
        case TraceEvent::Label: return readOperator();
        case TraceEvent::Sync: return readSync();
        case TraceEvent::Memory: return readMemory();
        default: return;
        }
    }

private:
    using enum EventFields::Key;

    int64_t number(EventFields::Key key, int64_t fallback = 0) const {
        return numberIn(m_fields[key]).value_or(fallback);
    }

    TraceEvent::Text keep(std::initializer_list<std::string_view> pieces) {
        const size_t start = m_texts.size();
        for (const std::string_view piece : pieces)
            m_texts += piece;
        return {uint32_t(start), uint32_t(m_texts.size() - start)};
    }

    void readOperation() {
        m_event.device = int(number(Device, m_event.pid));
        m_event.stream = number(Stream, m_event.tid);
        m_event.bytes = number(Bytes);
        m_event.graph = uint32_t(number(GraphId));
        if (!m_fields[Grid].empty())
            m_event.details = KernelShape{sidesIn(m_fields[Grid]), sidesIn(m_fields[Block]), number(Registers),
                                          double(number(SharedMemory))};
    }

    /// Laid out alike, whatever has rewritten the file.
    void appendSizes(std::string_view sizes) {
        // An optimizer's operators take every weight of the model.
        constexpr size_t kLongest = 2'000;
        const size_t nameEnd = m_texts.size();
        m_texts += kBeforeSizes;
        const size_t start = m_texts.size();
        m_texts.resize(start + 2 * sizes.size());
        char* out = m_texts.data() + start;
        for (const char c : sizes) {
            *out = c;
            out += uint8_t(c) > ' ' ? 1 : 0;
            if (c == ',')
                *out++ = ' ';
        }
        m_texts.resize(size_t(out - m_texts.data()));
        if (const size_t length = m_texts.size() - start; length <= 2 || length > kLongest)
            m_texts.resize(nameEnd);
        m_event.name.size = uint32_t(m_texts.size()) - m_event.name.start;
    }

    void readOperator() {
        const std::string_view name = m_fields[Name];
        const bool isOperator = m_event.kind == TraceEvent::Operator;
        if (isOperator && m_fields[InputSizes].starts_with('['))
            appendSizes(m_fields[InputSizes]);
        if (name == "record_param_comms")
            readCollective();
        else if (name.starts_with("nccl:") || (isOperator && name.ends_with("all_reduce")))
            inferCollective(name);
    }

    /// NCCL counts one rank's piece of a gather or a scatter, and what an all-to-all sends to one peer.
    void readCollective() {
        const std::string_view name = m_fields[Collective];
        if (name.empty() || name == "wait")
            return;
        const int64_t size = std::clamp<int64_t>(number(GroupSize), 0, INT_MAX);
        const auto [fewer, more] = std::minmax({number(ElementsIn), number(ElementsOut)});
        const int64_t count = name.starts_with("all_to_all") ? (size > 0 ? number(ElementsIn) / size : 0)
                              : fewer > 0                    ? fewer
                                                             : more;
        const bool hasBoth = !m_fields[GroupName].empty() && !m_fields[GroupRanks].empty();
        m_event.details =
            TraceEvent::Collective{keep({name}), keep({m_fields[GroupName], hasBoth ? ": " : "", m_fields[GroupRanks]}),
                                   int(size), bytesOf(double(count), m_fields[ElementType])};
    }

    /// By its first input. What is scattered cannot be divided without its group's size.
    void inferCollective(std::string_view name) {
        TraceEvent::Collective collective = {.operation = keep({name}), .isInferred = true};
        std::string_view sides = m_fields[InputSizes].substr(0, m_fields[InputSizes].find(']'));
        if (!sides.empty() && name.find("scatter") == name.npos && name.find("to_all") == name.npos) {
            double count = 1;
            while (const std::optional<int64_t> side = takeNumber(sides))
                count *= double(*side);
            collective.bytes = bytesOf(count, m_fields[InputTypes].substr(0, m_fields[InputTypes].find(',')));
        }
        m_event.details = collective;
    }

    void readSync() {
        m_event.device = int(number(Device, m_event.pid));
        m_event.stream = streamIn(m_fields[Stream]);
        m_event.details = TraceEvent::Awaited{streamIn(m_fields[AwaitedStream]), indexIn(m_fields[AwaitedRecording])};
    }

    void readMemory() {
        m_event.device = int(number(DeviceId));
        m_event.bytes = number(AllocatedBytes);
        m_event.details = TraceEvent::Allocation{numberIn(m_fields[TotalAllocated]), numberIn(m_fields[TotalReserved])};
    }

    const EventFields& m_fields;
    TraceEvent& m_event;
    std::string& m_texts;
};

} // namespace

void decodeEvent(const EventFields& fields, EventBlock& block) {
    using enum EventFields::Key;
    constexpr std::string_view kGpu = "1";
    const std::optional<TraceEvent::Kind> kind = kindOf(fields[Phase], fields[Category], fields[Name]);
    if (!kind || (kind == TraceEvent::Memory && fields[DeviceType] != kGpu))
        return;
    static const TraceEvent blank; // Copying it is quicker than zeroing one.
    TraceEvent& event = block.events.emplace_back(blank);
    event.kind = *kind;
    event.pid = idInText(fields[Pid]);
    event.tid = idInText(fields[Tid]);
    const std::optional<Nanos> start = parseMicroseconds(fields[Time]);
    const std::optional<Nanos> length = kind == TraceEvent::Memory ? 0 : parseMicroseconds(fields[Duration]);
    if (start && length)
        event.span = {*start, *start + *length};
    ArgumentReader(fields, event, block.texts).read();
}

} // namespace nsx
