#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace nsx {

/// The values of one event that we read, as text: a string without its quotes and escapes, and anything else as it is
/// written. One that is absent is empty.
class EventFields {
public:
    enum Key : uint8_t {
        Phase,
        Category,
        Name,
        Pid,
        Tid,
        Time,
        Duration,
        Arguments,
        // Those among its arguments.
        NameArgument,
        Device,
        Stream,
        Correlation,
        Bytes,
        Grid,
        Block,
        Registers,
        SharedMemory,
        GraphId,
        InputSizes,
        InputTypes,
        Collective,
        ElementsIn,
        ElementsOut,
        ElementType,
        GroupSize,
        GroupName,
        GroupRanks,
        AwaitedStream,
        AwaitedRecording,
        DeviceType,
        DeviceId,
        AllocatedBytes,
        TotalAllocated,
        TotalReserved,
        KeyCount
    };

    std::string_view operator[](Key key) const { return m_present >> key & 1 ? m_values[key] : std::string_view(); }
    void set(Key key, std::string_view text) {
        m_values[key] = text;
        m_present |= uint64_t(1) << key;
    }
    void clear() { m_present = 0; }

private:
    std::array<std::string_view, KeyCount> m_values;
    uint64_t m_present = 0; ///< A bit a key, which is far quicker to clear than the values.
};

/// Parses events with simdjson, whose header is slow to compile and so stays out of this one. It keeps its buffers
/// from one text to the next, and belongs to one thread.
class FieldParser {
public:
    /// What it is given lasts until the next text.
    using Take = std::function<void(const EventFields&)>;
    /// The bytes that must be readable after a text.
    static constexpr size_t kPadding = 64;

    FieldParser();
    ~FieldParser();
    FieldParser(const FieldParser&) = delete;
    FieldParser& operator=(const FieldParser&) = delete;

    /// False, with nothing taken, unless `object` is valid.
    bool parseOne(std::string_view object, const Take& take);
    /// False unless `list` is a valid list of objects. Those before the fault may have been taken.
    bool parseList(std::string_view list, const Take& take);

private:
    class Walker;
    std::unique_ptr<Walker> m_walker;
};

} // namespace nsx
