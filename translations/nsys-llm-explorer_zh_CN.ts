<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>nsx</name>
    <message>
        <source>decode</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>GEMM</source>
        <translation>GEMM</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Norm</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>激活</translation>
    </message>
    <message>
        <source>RoPE</source>
        <translation>RoPE</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>MoE</source>
        <translation>MoE</translation>
    </message>
    <message>
        <source>Quantization</source>
        <translation>量化</translation>
    </message>
    <message>
        <source>Sampling</source>
        <translation>采样</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Elementwise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>Other kernels</source>
        <translation>其他内核</translation>
    </message>
    <message>
        <source>Whole graphs</source>
        <translation>整图</translation>
    </message>
    <message>
        <source>Communication: waiting</source>
        <translation>通信：等待</translation>
    </message>
    <message>
        <source>Communication: transfer</source>
        <translation>通信：传输</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Idle: queued</source>
        <translation>空闲：排队</translation>
    </message>
    <message>
        <source>Idle: synchronizing</source>
        <translation>空闲：同步</translation>
    </message>
    <message>
        <source>Idle: allocating</source>
        <translation>空闲：分配内存</translation>
    </message>
    <message>
        <source>Idle: in a copy call</source>
        <translation>空闲：拷贝调用</translation>
    </message>
    <message>
        <source>Idle: loading code</source>
        <translation>空闲：加载代码</translation>
    </message>
    <message>
        <source>Idle: launching</source>
        <translation>空闲：启动内核</translation>
    </message>
    <message>
        <source>Idle: host work</source>
        <translation>空闲：主机工作</translation>
    </message>
    <message>
        <source>Idle: cause unknown</source>
        <translation>空闲：原因不明</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>idle: host</source>
        <translation>空闲：主机</translation>
    </message>
    <message>
        <source>idle: launch</source>
        <translation>空闲：启动</translation>
    </message>
    <message>
        <source>idle: other</source>
        <translation>空闲：其他</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Exporting with nsys</source>
        <translation>正在用 nsys 导出</translation>
    </message>
    <message>
        <source>Unpacking</source>
        <translation>正在解压</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Analysing</source>
        <translation>正在分析</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>正在建立索引</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>Physical GPUs</source>
        <translation>物理 GPU 数</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>CUDA graphs</source>
        <translation>CUDA 图</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>yes, traced as a whole</source>
        <translation>是，按整图记录</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>in part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Tokens a step</source>
        <translation>每步 token 数</translation>
    </message>
    <message>
        <source>Kernels a step</source>
        <translation>每步内核数</translation>
    </message>
    <message>
        <source>Steps compared</source>
        <translation>参与比较的步数</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Utilization, %</source>
        <translation>利用率（%）</translation>
    </message>
    <message>
        <source>Memory used, MiB</source>
        <translation>已用显存（MiB）</translation>
    </message>
    <message>
        <source>Power, W</source>
        <translation>功率（W）</translation>
    </message>
    <message>
        <source>Temperature, °C</source>
        <translation>温度（°C）</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>最短</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Unmatched</source>
        <translation>未匹配</translation>
    </message>
    <message>
        <source>Mean size</source>
        <translation>平均大小</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Waiting a rank</source>
        <translation>每个 rank 的等待</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>被掩盖</translation>
    </message>
    <message>
        <source>Algorithm</source>
        <translation>算法带宽</translation>
    </message>
    <message>
        <source>Bus</source>
        <translation>总线带宽</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank 编号</translation>
    </message>
    <message>
        <source>Matched calls</source>
        <translation>已匹配的调用</translation>
    </message>
    <message>
        <source>Entered last</source>
        <translation>最后进入</translation>
    </message>
    <message>
        <source>Lateness</source>
        <translation>延后</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>最晚</translation>
    </message>
    <message>
        <source>Samples in collectives</source>
        <translation>集合通信中的采样数</translation>
    </message>
    <message>
        <source>RX in them</source>
        <translation>通信中接收</translation>
    </message>
    <message>
        <source>TX in them</source>
        <translation>通信中发送</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>RX outside</source>
        <translation>通信外接收</translation>
    </message>
    <message>
        <source>TX outside</source>
        <translation>通信外发送</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Clock shifted by</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>A, a step</source>
        <translation>A 每步</translation>
    </message>
    <message>
        <source>B, a step</source>
        <translation>B 每步</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Above ideal</source>
        <translation>超出理想值</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>组成部分</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>The host was in</source>
        <translation>主机所在区间</translation>
    </message>
    <message>
        <source>Calls in A</source>
        <translation>A 的调用次数</translation>
    </message>
    <message>
        <source>Calls in B</source>
        <translation>B 的调用次数</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>p90</source>
        <translation>p90</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>每秒 token 数</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>B</source>
        <translation>B</translation>
    </message>
    <message>
        <source>Differs</source>
        <translation>是否不同</translation>
    </message>
    <message>
        <source>rest</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Its kernel time</source>
        <translation>其内核时间</translation>
    </message>
    <message>
        <source>Over</source>
        <translation>时间跨度</translation>
    </message>
    <message>
        <source>A second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>Storm</source>
        <translation>启动风暴</translation>
    </message>
    <message>
        <source>Calls of 5 µs or less</source>
        <translation>不超过 5 µs 的调用</translation>
    </message>
    <message>
        <source>First to last kernel</source>
        <translation>首个至末个内核</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Gap from</source>
        <translation>间隙起点</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Measured time</source>
        <translation>测得时间</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SM</translation>
    </message>
    <message>
        <source>Tensor cores</source>
        <translation>张量核心</translation>
    </message>
    <message>
        <source>DRAM</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Limited by</source>
        <translation>受限于</translation>
    </message>
    <message>
        <source>arithmetic</source>
        <translation>算力</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>显存带宽</translation>
    </message>
    <message>
        <source>neither</source>
        <translation>两者都不是</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>Each up to</source>
        <translation>单次不超过</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Hidden by compute</source>
        <translation>被计算掩盖</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>At the end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Launch call</source>
        <translation>启动调用</translation>
    </message>
    <message>
        <source>Launch latency</source>
        <translation>启动延迟</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>All operations</source>
        <translation>全部操作</translation>
    </message>
    <message>
        <source>Two or more at once</source>
        <translation>两个及以上并发</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Innermost range</source>
        <translation>最内层区间</translation>
    </message>
    <message>
        <source>Share of kernel time</source>
        <translation>占内核时间</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Kernel time</source>
        <translation>内核时间</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Host, self</source>
        <translation>主机（自身）</translation>
    </message>
    <message>
        <source>GPU, self</source>
        <translation>GPU（自身）</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Exported by Nsight Systems</source>
        <translation>导出所用 Nsight Systems 版本</translation>
    </message>
    <message>
        <source>Mean utilization</source>
        <translation>平均利用率</translation>
    </message>
    <message>
        <source>Most memory, MiB</source>
        <translation>最大显存（MiB）</translation>
    </message>
    <message>
        <source>Mean power, W</source>
        <translation>平均功率（W）</translation>
    </message>
    <message>
        <source>Most power, W</source>
        <translation>最大功率（W）</translation>
    </message>
    <message>
        <source>Hottest, °C</source>
        <translation>最高温度（°C）</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>outlier</source>
        <translation>离群</translation>
    </message>
    <message>
        <source>Pause at</source>
        <translation>暂停起点</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>每线程寄存器数</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Launched by</source>
        <translation>启动者</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>在主机上</translation>
    </message>
    <message>
        <source>Whole name</source>
        <translation>完整名称</translation>
    </message>
    <message>
        <source>Kernels, stream %1</source>
        <translation>内核，流 %1</translation>
    </message>
    <message>
        <source>Kernels, other streams</source>
        <translation>内核，其他流</translation>
    </message>
    <message>
        <source>Host: unclosed NVTX</source>
        <translation>主机：未闭合的 NVTX</translation>
    </message>
    <message>
        <source>Unclosed NVTX: %1</source>
        <translation>未闭合的 NVTX：%1</translation>
    </message>
    <message>
        <source>Host: NVTX marks</source>
        <translation>主机：NVTX 标记</translation>
    </message>
    <message>
        <source>NVTX marks: %1</source>
        <translation>NVTX 标记：%1</translation>
    </message>
    <message>
        <source>Host: CUDA calls</source>
        <translation>主机：CUDA 调用</translation>
    </message>
    <message>
        <source>CUDA calls: %1</source>
        <translation>CUDA 调用：%1</translation>
    </message>
    <message>
        <source>Host: cuBLAS, cuDNN</source>
        <translation>主机：cuBLAS、cuDNN</translation>
    </message>
    <message>
        <source>cuBLAS, cuDNN: %1</source>
        <translation>cuBLAS、cuDNN：%1</translation>
    </message>
    <message>
        <source>Host: OS runtime</source>
        <translation>主机：系统运行时</translation>
    </message>
    <message>
        <source>OS runtime: %1</source>
        <translation>系统运行时：%1</translation>
    </message>
    <message>
        <source>Other nodes</source>
        <translation>其他节点</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Allocated memory</source>
        <translation>已分配的内存</translation>
    </message>
    <message>
        <source>CUDA calls</source>
        <translation>CUDA 调用</translation>
    </message>
    <message>
        <source>CUDA runtime and driver</source>
        <translation>CUDA 运行时和驱动</translation>
    </message>
    <message>
        <source>cuBLAS and cuDNN</source>
        <translation>cuBLAS 和 cuDNN</translation>
    </message>
    <message>
        <source>OS runtime</source>
        <translation>系统运行时</translation>
    </message>
    <message>
        <source>Barriers</source>
        <translation>同步屏障</translation>
    </message>
    <message>
        <source>By operation and size</source>
        <translation>按操作和大小</translation>
    </message>
    <message>
        <source>By rank</source>
        <translation>按 rank</translation>
    </message>
    <message>
        <source>NVLink</source>
        <translation>NVLink</translation>
    </message>
    <message>
        <source>Files and clocks</source>
        <translation>文件和时钟</translation>
    </message>
    <message>
        <source>Copies by kind and size</source>
        <translation>按类型和大小统计的拷贝</translation>
    </message>
    <message>
        <source>Hotspots</source>
        <translation>热点</translation>
    </message>
    <message>
        <source>Tensor and DRAM activity</source>
        <translation>张量核心与 DRAM 活动</translation>
    </message>
    <message>
        <source>Longest copies</source>
        <translation>最长的拷贝</translation>
    </message>
    <message>
        <source>Longest launch latencies</source>
        <translation>最长的启动延迟</translation>
    </message>
    <message>
        <source>By kernel</source>
        <translation>按内核</translation>
    </message>
    <message>
        <source>By category</source>
        <translation>按分类</translation>
    </message>
    <message>
        <source>Time budget</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>Tree of families</source>
        <translation>区间族树</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Every step</source>
        <translation>每一步</translation>
    </message>
    <message>
        <source>By class</source>
        <translation>按类别</translation>
    </message>
    <message>
        <source>Pauses</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Idle time by range</source>
        <translation>各区间的空闲时间</translation>
    </message>
    <message>
        <source>Waiting for the kernel before</source>
        <translation>等待前一个内核</translation>
    </message>
    <message>
        <source>Idle: the profiler</source>
        <translation>空闲：性能分析器</translation>
    </message>
    <message>
        <source>SM clock, MHz</source>
        <translation>SM 时钟，MHz</translation>
    </message>
    <message>
        <source>Per decode step</source>
        <translation>每个解码步</translation>
    </message>
    <message>
        <source>Per prefill</source>
        <translation>每次预填充</translation>
    </message>
    <message>
        <source>Per mixed step</source>
        <translation>每个混合步</translation>
    </message>
    <message>
        <source>Per unusual step</source>
        <translation>每个异常步</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每步</translation>
    </message>
    <message>
        <source>Query, key and value projections</source>
        <translation>查询、键和值的投影</translation>
    </message>
    <message>
        <source>Attention&apos;s output projection</source>
        <translation>注意力的输出投影</translation>
    </message>
    <message>
        <source>The MLP&apos;s gate and up projections</source>
        <translation>MLP 的门控与升维投影</translation>
    </message>
    <message>
        <source>The MLP&apos;s down projection</source>
        <translation>MLP 的降维投影</translation>
    </message>
    <message>
        <source>Router and experts</source>
        <translation>路由器与专家</translation>
    </message>
    <message>
        <source>The head</source>
        <translation>输出头</translation>
    </message>
    <message>
        <source>Backward products of any role</source>
        <translation>未区分角色的反向矩阵乘</translation>
    </message>
    <message>
        <source>All before the first layer</source>
        <translation>第一层之前的全部内核</translation>
    </message>
    <message>
        <source>Choosing the next token</source>
        <translation>选择下一个 token</translation>
    </message>
    <message>
        <source>The loss and its gradient</source>
        <translation>损失及其梯度</translation>
    </message>
    <message>
        <source>Updating the weights</source>
        <translation>更新权重</translation>
    </message>
    <message>
        <source>Norms</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Rotary embeddings</source>
        <translation>旋转位置编码</translation>
    </message>
    <message>
        <source>Writing the KV cache</source>
        <translation>写入 KV 缓存</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活函数</translation>
    </message>
    <message>
        <source>Collectives, with their waiting</source>
        <translation>集合通信（含等待）</translation>
    </message>
    <message>
        <source>Residuals, casts and the rest</source>
        <translation>残差、类型转换及其他</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>What it is</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>A over B</source>
        <translation>A 与 B 之比</translation>
    </message>
    <message>
        <source>Longest kernel in A</source>
        <translation>A 中最长的内核</translation>
    </message>
    <message>
        <source>Longest kernel in B</source>
        <translation>B 中最长的内核</translation>
    </message>
    <message>
        <source>A step</source>
        <translation>每步</translation>
    </message>
    <message>
        <source>Of the peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Gap before</source>
        <translation>之前的间隙</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Kernels, a step</source>
        <translation>每步内核时间</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>间隙</translation>
    </message>
    <message>
        <source>Stands out</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>By role</source>
        <translation>按角色</translation>
    </message>
    <message>
        <source>A layer&apos;s kernels</source>
        <translation>一层的内核</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>按层</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>By shape</source>
        <translation>按形状</translation>
    </message>
    <message>
        <source>Ideal</source>
        <translation>理想</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Roles</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Gaps between kernels</source>
        <translation>内核之间的间隙</translation>
    </message>
    <message>
        <source>Waking from a wait</source>
        <translation>从等待中唤醒</translation>
    </message>
    <message>
        <source>Allocating</source>
        <translation>分配内存</translation>
    </message>
    <message>
        <source>Copy calls</source>
        <translation>拷贝调用</translation>
    </message>
    <message>
        <source>Loading code</source>
        <translation>加载代码</translation>
    </message>
    <message>
        <source>Launching</source>
        <translation>启动内核</translation>
    </message>
    <message>
        <source>Host work</source>
        <translation>主机工作</translation>
    </message>
    <message>
        <source>The profiler</source>
        <translation>性能分析器</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>在关键路径上</translation>
    </message>
    <message>
        <source>In range</source>
        <translation>所在区间</translation>
    </message>
    <message>
        <source>What to mend</source>
        <translation>要修复的问题</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Step after it</source>
        <translation>改动后的步时</translation>
    </message>
    <message>
        <source>Wins</source>
        <translation>节省</translation>
    </message>
    <message>
        <source>Then limited by</source>
        <translation>此后受限于</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Predicted step</source>
        <translation>预测步时</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Assumption</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Tokens a second a GPU</source>
        <translation>每 GPU 每秒 token 数</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>projected</source>
        <translation>推算</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>By range</source>
        <translation>按区间</translation>
    </message>
    <message>
        <source>Ranges</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Also recorded</source>
        <translation>另外记录</translation>
    </message>
    <message>
        <source>Inside</source>
        <translation>位于</translation>
    </message>
    <message>
        <source>Host: %1</source>
        <translation>主机：%1</translation>
    </message>
    <message>
        <source>Host: Python</source>
        <translation>主机：Python</translation>
    </message>
    <message>
        <source>Python: %1</source>
        <translation>Python：%1</translation>
    </message>
    <message>
        <source>Host: modules</source>
        <translation>主机：模块</translation>
    </message>
    <message>
        <source>Modules: %1</source>
        <translation>模块：%1</translation>
    </message>
    <message>
        <source>Host: operators</source>
        <translation>主机：算子</translation>
    </message>
    <message>
        <source>Operators: %1</source>
        <translation>算子：%1</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信组</translation>
    </message>
    <message>
        <source>%1 on the GPU</source>
        <translation>GPU 上的 %1</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Platform</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation>分析器</translation>
    </message>
    <message>
        <source>garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>compiling</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>tokenizing</source>
        <translation>分词</translation>
    </message>
    <message>
        <source>data loading</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身</translation>
    </message>
    <message>
        <source>GPU idle, own</source>
        <translation>GPU 空闲（自身）</translation>
    </message>
    <message>
        <source>GPU idle</source>
        <translation>GPU 空闲</translation>
    </message>
    <message>
        <source>Held by</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Host: Python samples</source>
        <translation>主机：Python 采样</translation>
    </message>
    <message>
        <source>Python samples: %1</source>
        <translation>Python 采样：%1</translation>
    </message>
    <message>
        <source>Host: CPU samples</source>
        <translation>主机：CPU 采样</translation>
    </message>
    <message>
        <source>CPU samples: %1</source>
        <translation>CPU 采样：%1</translation>
    </message>
    <message>
        <source>Host: GIL</source>
        <translation>主机：GIL</translation>
    </message>
    <message>
        <source>GIL: %1</source>
        <translation>GIL：%1</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Decode step</source>
        <translation>解码步</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>Mixed step</source>
        <translation>混合步</translation>
    </message>
    <message>
        <source>Other step</source>
        <translation>其他步</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>Tokens/s a GPU</source>
        <translation>每 GPU token/秒</translation>
    </message>
    <message>
        <source>Sequences/s a GPU</source>
        <translation>每 GPU 序列/秒</translation>
    </message>
    <message>
        <source>Comm.</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Top finding</source>
        <translation>首要发现</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的设置</translation>
    </message>
    <message>
        <source>to be read</source>
        <translation>待读取</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>未读取</translation>
    </message>
    <message>
        <source>reference</source>
        <translation>参照</translation>
    </message>
    <message>
        <source>from a report</source>
        <translation>来自报告</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>运行配置</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
</context>
<context>
    <name>nsx::ActivityChart</name>
    <message>
        <source>DRAM</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Tensor cores</source>
        <translation>张量核心</translation>
    </message>
    <message>
        <source>Tensor against DRAM activity</source>
        <translation>张量核心与 DRAM 活动对比</translation>
    </message>
</context>
<context>
    <name>nsx::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Hide this message</source>
        <translation>隐藏此消息</translation>
    </message>
</context>
<context>
    <name>nsx::BudgetChart</name>
    <message>
        <source>Time budget</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
</context>
<context>
    <name>nsx::Card</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Show it in the timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Open the tab that bears it out. F8 does both, finding by finding</source>
        <translation>打开提供佐证的标签页。按 F8 可逐条同时查看两者</translation>
    </message>
    <message>
        <source>Try the fix</source>
        <translation>试试这项修复</translation>
    </message>
    <message>
        <source>Draw the step as it would be, and add that to the report</source>
        <translation>画出修复后的一步，并加入报告</translation>
    </message>
</context>
<context>
    <name>nsx::Chart</name>
    <message>
        <source>Copy as a picture</source>
        <translation>复制为图片</translation>
    </message>
    <message>
        <source>Save as a picture…</source>
        <translation>保存为图片…</translation>
    </message>
    <message>
        <source>Point at a part for its figures, and click to follow it. The right button copies the chart.</source>
        <translation>指向某部分可查看数值，单击可跳转。右键可复制图表。</translation>
    </message>
</context>
<context>
    <name>nsx::ClassSwitch</name>
    <message>
        <source>Class of steps</source>
        <translation>步骤类别</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>所有类别</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅%1</translation>
    </message>
    <message>
        <source>Restrict every panel and the export to one class of steps</source>
        <translation>让所有面板和导出只包含一类步</translation>
    </message>
</context>
<context>
    <name>nsx::CommandPalette</name>
    <message>
        <source>Type an action, a tab, a kernel, a range or a function</source>
        <translation>输入操作、标签页、内核、区间或函数的名称</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>The arrow keys choose, Enter goes there, and Escape closes the list</source>
        <translation>方向键选择，Enter 前往，Esc 关闭列表</translation>
    </message>
    <message>
        <source>Nothing has that name.</source>
        <translation>没有找到这个名称。</translation>
    </message>
</context>
<context>
    <name>nsx::ComparisonPanel</name>
    <message>
        <source>From A to B, a step</source>
        <translation>从 A 到 B（每步）</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Is it a fair comparison?</source>
        <translation>这样比较公平吗？</translation>
    </message>
    <message>
        <source>From the ideal to B</source>
        <translation>从理想值到 B</translation>
    </message>
</context>
<context>
    <name>nsx::ComparisonTabs</name>
    <message>
        <source>The main class of steps</source>
        <translation>主要类别的步</translation>
    </message>
    <message>
        <source>The next class</source>
        <translation>次要类别</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Step times</source>
        <translation>每步耗时</translation>
    </message>
    <message>
        <source>Run settings</source>
        <translation>运行设置</translation>
    </message>
    <message>
        <source>By role</source>
        <translation>按角色</translation>
    </message>
    <message>
        <source>A layer, part by part</source>
        <translation>一层的各部分</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>有何变化</translation>
    </message>
    <message>
        <source>What takes longer or shorter in B (Ctrl+1)</source>
        <translation>B 中哪些部分变慢或变快了（Ctrl+1）</translation>
    </message>
    <message>
        <source>Each part of a step in both runs. The changes add up to the whole</source>
        <translation>两次运行中一步的各个部分。各项变化之和等于总变化</translation>
    </message>
    <message>
        <source>A layer of each run, and how each role changed</source>
        <translation>两次运行各自的一层，以及每个角色的变化</translation>
    </message>
    <message>
        <source>The kernels whose time changed most</source>
        <translation>耗时变化最大的内核</translation>
    </message>
    <message>
        <source>The mean, the median and the slow steps of both runs</source>
        <translation>两次运行的平均值、中位数和慢步</translation>
    </message>
    <message>
        <source>What the host did while the GPU idled, in both runs</source>
        <translation>两次运行中 GPU 空闲时主机在做什么</translation>
    </message>
    <message>
        <source>Idle time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>How the two runs were set up</source>
        <translation>两次运行的配置</translation>
    </message>
</context>
<context>
    <name>nsx::ExplanationPanel</name>
    <message>
        <source>Where the time goes</source>
        <translation>时间花在哪里</translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>What to do next</source>
        <translation>下一步怎么做</translation>
    </message>
    <message>
        <source>up to %1</source>
        <translation>最多 %1</translation>
    </message>
    <message>
        <source>Ruled out</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>What this capture cannot show</source>
        <translation>本次采集无法说明的问题</translation>
    </message>
    <message>
        <source>Work that could be cheaper</source>
        <translation>可以更省的工作</translation>
    </message>
    <message>
        <source>No step is predicted</source>
        <translation>无法预测步时</translation>
    </message>
    <message>
        <source>The plan: the step after each fix</source>
        <translation>计划：每项修复后的步时</translation>
    </message>
    <message>
        <source>%1 lost</source>
        <translation>损失 %1</translation>
    </message>
</context>
<context>
    <name>nsx::FileCommands</name>
    <message>
        <source>Save the view</source>
        <translation>保存视图</translation>
    </message>
    <message>
        <source>Export the span for Perfetto</source>
        <translation>导出该时间段供 Perfetto 使用</translation>
    </message>
    <message>
        <source>Save the picture</source>
        <translation>保存图片</translation>
    </message>
    <message>
        <source>Save the table</source>
        <translation>保存表格</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Load a span</source>
        <translation>加载一个时间段</translation>
    </message>
    <message>
        <source>From and to, on the trace&apos;s clock, such as 1.5s:2s</source>
        <translation>起止时间，以跟踪文件的时钟为准，例如 1.5s:2s</translation>
    </message>
    <message>
        <source>Open a capture folder</source>
        <translation>打开采集文件夹</translation>
    </message>
    <message>
        <source>Open a run</source>
        <translation>打开运行</translation>
    </message>
    <message>
        <source>Compare with another run</source>
        <translation>与另一次运行比较</translation>
    </message>
    <message>
        <source>Load a phase map</source>
        <translation>加载阶段映射</translation>
    </message>
    <message>
        <source>Load kernel categories</source>
        <translation>加载内核分类</translation>
    </message>
    <message>
        <source>Export the report to a folder</source>
        <translation>将报告导出到文件夹</translation>
    </message>
    <message>
        <source>%1 already exists. Replace it?</source>
        <translation>%1 已存在。要替换它吗？</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>Choose another &amp;name</source>
        <translation>换一个名称(&amp;N)</translation>
    </message>
    <message>
        <source>Traces and views</source>
        <translation>跟踪文件和视图</translation>
    </message>
    <message>
        <source>Open a folder of runs</source>
        <translation>打开包含多次运行的文件夹</translation>
    </message>
    <message>
        <source>Save as one page</source>
        <translation>另存为单个网页</translation>
    </message>
</context>
<context>
    <name>nsx::FlameGraphView</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>The search matches %1 of the time.</source>
        <translation>搜索结果占总时间的 %1。</translation>
    </message>
    <message>
        <source>Click a function to light it, and double-click to zoom in.</source>
        <translation>单击函数可将其高亮，双击可放大。</translation>
    </message>
    <message>
        <source>Zoomed in on %1. Click here, or press Escape, to see all.</source>
        <translation>已放大到 %1。单击此处或按 Esc 键可查看全部。</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>你的代码</translation>
    </message>
    <message>
        <source>A library</source>
        <translation>库代码</translation>
    </message>
    <message>
        <source>The runtime</source>
        <translation>运行时</translation>
    </message>
    <message>
        <source>%1 of all, and %2 in the function itself</source>
        <translation>占全部的 %1，函数自身占 %2</translation>
    </message>
    <message>
        <source>The arrow keys move between functions. Enter zooms in, and Escape out.</source>
        <translation>方向键在函数间移动。Enter 放大，Esc 还原。</translation>
    </message>
    <message>
        <source>%1 holds %2 of this time.</source>
        <translation>%1 占这段时间的 %2。</translation>
    </message>
</context>
<context>
    <name>nsx::FolderDialog</name>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>It is made if it is not there</source>
        <translation>如果不存在，将自动创建</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Look for a folder</source>
        <translation>查找文件夹</translation>
    </message>
    <message>
        <source>Write the files there</source>
        <translation>将文件写入此处</translation>
    </message>
    <message>
        <source>Write nothing</source>
        <translation>不写入任何内容</translation>
    </message>
</context>
<context>
    <name>nsx::FramePainter</name>
    <message>
        <source>Process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>GPU %1 · rank %2</source>
        <translation>GPU %1 · rank %2</translation>
    </message>
    <message>
        <source>GPU %1 · copies only</source>
        <translation>GPU %1 · 仅拷贝</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
</context>
<context>
    <name>nsx::HostCodeTab</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Top-down</source>
        <translation>自顶向下</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>While the GPU idles</source>
        <translation>GPU 空闲期间</translation>
    </message>
    <message>
        <source>All the time</source>
        <translation>全部时间</translation>
    </message>
    <message>
        <source>Which samples</source>
        <translation>采样范围</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python 代码</translation>
    </message>
    <message>
        <source>Native code</source>
        <translation>原生代码</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Find functions</source>
        <translation>查找函数</translation>
    </message>
    <message>
        <source>Count only the time in which the GPU had nothing to do, or all of it</source>
        <translation>只统计 GPU 空闲的时间，或统计全部时间</translation>
    </message>
    <message>
        <source>Whose stacks to show</source>
        <translation>显示哪种语言的调用栈</translation>
    </message>
    <message>
        <source>Mark the functions with this text in their name or file</source>
        <translation>标出名称或文件中含有此文本的函数</translation>
    </message>
</context>
<context>
    <name>nsx::Job</name>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
</context>
<context>
    <name>nsx::KeyList</name>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Single keys act while the timeline has the focus.</source>
        <translation>时间线获得焦点时，单键快捷键才生效。</translation>
    </message>
    <message>
        <source>Pointer</source>
        <translation>指针</translation>
    </message>
    <message>
        <source>Ctrl+wheel, pinch</source>
        <translation>Ctrl+滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>Shift+wheel, Shift+drag, middle drag</source>
        <translation>Shift+滚轮、Shift+拖动、中键拖动</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Select a span, or move its edge</source>
        <translation>选择时间段，或移动其边界</translation>
    </message>
    <message>
        <source>Double click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Fit an event</source>
        <translation>缩放至事件</translation>
    </message>
    <message>
        <source>Shift+drop</source>
        <translation>Shift+拖放</translation>
    </message>
    <message>
        <source>Open a run instead of comparing with it</source>
        <translation>打开该运行，而不是与之比较</translation>
    </message>
    <message>
        <source>Drag under a lane&apos;s name</source>
        <translation>拖动轨道名称的下边缘</translation>
    </message>
    <message>
        <source>Resize the lane</source>
        <translation>调整轨道高度</translation>
    </message>
    <message>
        <source>Ctrl+K finds any of these by its name</source>
        <translation>按 Ctrl+K 可按名称查找其中任何一项</translation>
    </message>
    <message>
        <source>Close the list</source>
        <translation>关闭列表</translation>
    </message>
</context>
<context>
    <name>nsx::LatenessChart</name>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>Lateness by step; red is %1</source>
        <translation>各步的延后；红色为 %1</translation>
    </message>
    <message>
        <source>Lateness over time; red is %1</source>
        <translation>延后随时间的变化；红色为 %1</translation>
    </message>
    <message>
        <source>%1 late</source>
        <translation>晚 %1</translation>
    </message>
    <message>
        <source>Lateness by rank and step</source>
        <translation>各 rank 在各步的延后</translation>
    </message>
</context>
<context>
    <name>nsx::LayerStripView</name>
    <message>
        <source>The mean layer</source>
        <translation>平均层</translation>
    </message>
    <message>
        <source>%1, after a gap of %2</source>
        <translation>%1，之前有 %2 的间隙</translation>
    </message>
    <message>
        <source>Click a kernel to see that layer in the timeline</source>
        <translation>单击内核可在时间线中查看该层</translation>
    </message>
</context>
<context>
    <name>nsx::LayerTimeChart</name>
    <message>
        <source>Kernel time by layer</source>
        <translation>各层的内核时间</translation>
    </message>
    <message>
        <source>Layer %1</source>
        <translation>第 %1 层</translation>
    </message>
    <message>
        <source>Time by layer</source>
        <translation>各层时间</translation>
    </message>
</context>
<context>
    <name>nsx::LitHistogram</name>
    <message>
        <source>Durations of the lit events</source>
        <translation>高亮事件的时长</translation>
    </message>
    <message>
        <source>%1 events, median %2</source>
        <translation>%1 个事件，中位数 %2</translation>
    </message>
    <message>
        <source>Median: A %1, B %2</source>
        <translation>中位数：A %1，B %2</translation>
    </message>
</context>
<context>
    <name>nsx::MainToolBar</name>
    <message>
        <source>Main</source>
        <translation>主工具栏</translation>
    </message>
    <message>
        <source>← Sweep</source>
        <translation>← 扫描</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Compare…</source>
        <translation>比较…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Go to…</source>
        <translation>前往…</translation>
    </message>
</context>
<context>
    <name>nsx::MainWindow</name>
    <message>
        <source>Written to %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>The file has changed on disk.</source>
        <translation>磁盘上的文件已更改。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Load a span…</source>
        <translation>加载一个时间段…</translation>
    </message>
    <message>
        <source>%1 more were renamed in the same way.</source>
        <translation>另有 %1 个文件也以同样方式改了名。</translation>
    </message>
    <message>
        <source>These files may be separate runs.</source>
        <translation>这些文件可能属于不同的运行。</translation>
    </message>
    <message>
        <source>Open as a sweep</source>
        <translation>作为参数扫描打开</translation>
    </message>
    <message>
        <source>The page holds its charts, so it can be sent as it is.</source>
        <translation>图表已包含在网页中，可以直接发送。</translation>
    </message>
    <message>
        <source>Open the page</source>
        <translation>打开网页</translation>
    </message>
    <message>
        <source>%1 is the page to read or to share.</source>
        <translation>%1 是供阅读或分享的网页。</translation>
    </message>
</context>
<context>
    <name>nsx::Menus</name>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Lanes</source>
        <translation>轨道(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a &amp;folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export report…</source>
        <translation>导出报告(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Save the view…</source>
        <translation>保存视图(&amp;S)…</translation>
    </message>
    <message>
        <source>Export the span for &amp;Perfetto…</source>
        <translation>导出该时间段供 &amp;Perfetto 使用…</translation>
    </message>
    <message>
        <source>Copy the timeline as a picture</source>
        <translation>将时间线复制为图片</translation>
    </message>
    <message>
        <source>Save the timeline as a picture…</source>
        <translation>将时间线保存为图片…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言 / Lan&amp;guage</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>关于(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Analyse</source>
        <translation>分析(&amp;A)</translation>
    </message>
    <message>
        <source>The steady steps</source>
        <translation>稳定阶段的各步</translation>
    </message>
    <message>
        <source>The whole capture</source>
        <translation>整个采集</translation>
    </message>
    <message>
        <source>What the timeline shows</source>
        <translation>时间线当前显示的范围</translation>
    </message>
    <message>
        <source>Analyse this span</source>
        <translation>分析此时间段</translation>
    </message>
    <message>
        <source>Choose the ranges that are steps…</source>
        <translation>选择哪些区间算作一步…</translation>
    </message>
    <message>
        <source>Load a phase map…</source>
        <translation>加载阶段映射…</translation>
    </message>
    <message>
        <source>Load kernel categories…</source>
        <translation>加载内核分类…</translation>
    </message>
    <message>
        <source>&amp;Compare</source>
        <translation>比较(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Compare with…</source>
        <translation>与另一次运行比较(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Swap A and B</source>
        <translation>交换 A 和 B(&amp;S)</translation>
    </message>
    <message>
        <source>Zoom and pan &amp;together</source>
        <translation>同步缩放和平移(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Align at the median steps</source>
        <translation>按耗时居中的步对齐(&amp;A)</translation>
    </message>
    <message>
        <source>Close the comparison</source>
        <translation>关闭比较</translation>
    </message>
    <message>
        <source>A regular expression for their names. Leave it empty to have them found.</source>
        <translation>匹配区间名称的正则表达式。留空则自动查找。</translation>
    </message>
    <message>
        <source>That is not a valid regular expression.</source>
        <translation>这不是有效的正则表达式。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>The model and the GPU…</source>
        <translation>模型与 GPU…</translation>
    </message>
    <message>
        <source>Explains Nsight Systems and PyTorch profiler traces of LLM workloads. It is free software under the GNU GPL, version 3 or later, and is built with Qt and QCustomPlot.</source>
        <translation>解读大语言模型负载的 Nsight Systems 和 PyTorch 分析器跟踪文件。本程序是自由软件，采用 GNU GPL 第 3 版或更新版本授权，基于 Qt 和 QCustomPlot 构建。中文界面由模型翻译。</translation>
    </message>
    <message>
        <source>Open a s&amp;weep…</source>
        <translation>打开参数扫描(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Back to the sweep</source>
        <translation>返回参数扫描(&amp;B)</translation>
    </message>
    <message>
        <source>Open a trace, or a saved view (Ctrl+O)</source>
        <translation>打开跟踪文件或已保存的视图（Ctrl+O）</translation>
    </message>
    <message>
        <source>Close this run, and show the sweep again</source>
        <translation>关闭此运行，返回参数扫描</translation>
    </message>
    <message>
        <source>Write the report, its page and its tables to a folder (Ctrl+E)</source>
        <translation>将报告及其网页和表格写入文件夹（Ctrl+E）</translation>
    </message>
    <message>
        <source>Save as one page to s&amp;hare…</source>
        <translation>另存为单个网页以便分享(&amp;H)…</translation>
    </message>
    <message>
        <source>Set another run beside this one (Ctrl+D)</source>
        <translation>将另一次运行与此运行并排比较（Ctrl+D）</translation>
    </message>
    <message>
        <source>Show one &amp;layer of both</source>
        <translation>显示两者的同一层(&amp;L)</translation>
    </message>
    <message>
        <source>Show or hide the findings</source>
        <translation>显示或隐藏发现</translation>
    </message>
    <message>
        <source>Show or hide the tabs</source>
        <translation>显示或隐藏标签页</translation>
    </message>
</context>
<context>
    <name>nsx::Message</name>
    <message>
        <source>The window %1 holds none of the capture.</source>
        <translation>窗口 %1 不包含任何采集数据。</translation>
    </message>
    <message>
        <source>Choose a span inside %1.</source>
        <translation>请在 %1 之内选择时间段。</translation>
    </message>
    <message>
        <source>%1 is not a kernel category.</source>
        <translation>%1 不是内核分类。</translation>
    </message>
    <message>
        <source>Use one of: %1.</source>
        <translation>请使用以下之一：%1。</translation>
    </message>
    <message>
        <source>A pattern of %1 is empty, or is not a string.</source>
        <translation>%1 的某个模式为空，或不是字符串。</translation>
    </message>
    <message>
        <source>Write the rules as {&quot;name&quot;: [&quot;substring&quot;, &quot;re:regex&quot;]}.</source>
        <translation>请把规则写成 {&quot;name&quot;: [&quot;substring&quot;, &quot;re:regex&quot;]}。</translation>
    </message>
    <message>
        <source>The pattern %1 of %2 is no regular expression: %3.</source>
        <translation>%2 的模式 %1 不是正则表达式：%3。</translation>
    </message>
    <message>
        <source>Correct it, or drop `re:` to match it as plain text.</source>
        <translation>请改正，或去掉 `re:` 以按纯文本匹配。</translation>
    </message>
    <message>
        <source>Why it is not %1×</source>
        <translation>为什么达不到 %1×</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>哪些变了</translation>
    </message>
    <message>
        <source>Its temporary copy cannot be written: %1.</source>
        <translation>无法写入其临时副本：%1。</translation>
    </message>
    <message>
        <source>Free some space in %1, or point TMPDIR elsewhere.</source>
        <translation>请在 %1 中腾出空间，或将 TMPDIR 指向别处。</translation>
    </message>
    <message>
        <source>A part of it cannot be read: %1.</source>
        <translation>其中一部分无法读取：%1。</translation>
    </message>
    <message>
        <source>Check the permissions of %1.</source>
        <translation>请检查 %1 的权限。</translation>
    </message>
    <message>
        <source>The gzip data is damaged.</source>
        <translation>gzip 数据已损坏。</translation>
    </message>
    <message>
        <source>Copy the file again.</source>
        <translation>请重新复制该文件。</translation>
    </message>
    <message>
        <source>Unpack it yourself if you trust it.</source>
        <translation>如果信任该文件，请自行解压。</translation>
    </message>
    <message>
        <source>The gzip file is cut short.</source>
        <translation>gzip 文件被截断。</translation>
    </message>
    <message>
        <source>The copy was incomplete: copy it again.</source>
        <translation>复制不完整，请重新复制。</translation>
    </message>
    <message>
        <source>No temporary folder can be made for it: %1.</source>
        <translation>无法为其创建临时文件夹：%1。</translation>
    </message>
    <message>
        <source>Point TMPDIR at a folder that may be written.</source>
        <translation>请将 TMPDIR 指向可写的文件夹。</translation>
    </message>
    <message>
        <source>The database has over %1 tables, which no export does.</source>
        <translation>数据库中的表超过 %1 个，正常的导出文件不会如此。</translation>
    </message>
    <message>
        <source>Export the report again.</source>
        <translation>请重新导出报告。</translation>
    </message>
    <message>
        <source>This SQLite database was not written by Nsight Systems: it has none of its tables.</source>
        <translation>此 SQLite 数据库不是 Nsight Systems 生成的：其中没有它的任何表。</translation>
    </message>
    <message>
        <source>Make an export with `nsys export --type sqlite REPORT.nsys-rep`.</source>
        <translation>请用 `nsys export --type sqlite REPORT.nsys-rep` 导出。</translation>
    </message>
    <message>
        <source>The file is probably damaged: export it again.</source>
        <translation>文件可能已损坏，请重新导出。</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>个线程</translation>
    </message>
    <message>
        <source>ranks</source>
        <translation>个 rank</translation>
    </message>
    <message>
        <source>This is a Git LFS pointer, not the file that it stands for.</source>
        <translation>这是 Git LFS 指针，而不是它所指的文件。</translation>
    </message>
    <message>
        <source>Fetch that with `git lfs pull`.</source>
        <translation>请用 `git lfs pull` 获取该文件。</translation>
    </message>
    <message>
        <source>This is a raw .qdstrm stream, which an nsys without its importer leaves behind.</source>
        <translation>这是原始的 .qdstrm 数据流，nsys 缺少导入程序时会留下这种文件。</translation>
    </message>
    <message>
        <source>Convert it with `QdstrmImporter -i FILE.qdstrm`, from the host folder of the same Nsight Systems, and then run `nsys export --type sqlite`.</source>
        <translation>请用同一版本 Nsight Systems 的 host 文件夹中的 `QdstrmImporter -i FILE.qdstrm` 转换，再运行 `nsys export --type sqlite`。</translation>
    </message>
    <message>
        <source>This is an archive, and only gzip is unpacked here.</source>
        <translation>这是压缩包，而本程序只能解压 gzip。</translation>
    </message>
    <message>
        <source>Unpack it, and open the export inside.</source>
        <translation>请先解压，再打开其中的导出文件。</translation>
    </message>
    <message>
        <source>The file is cut short: it has %1 of the %2 that its header promises.</source>
        <translation>文件被截断：文件头声明有 %2，实际只有 %1。</translation>
    </message>
    <message>
        <source>The copy or the export was incomplete. Copy it again, or repeat `nsys export`.</source>
        <translation>复制或导出不完整。请重新复制，或再次运行 `nsys export`。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>文件不存在。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>This is not an ordinary file.</source>
        <translation>这不是普通文件。</translation>
    </message>
    <message>
        <source>Give the path of a file.</source>
        <translation>请给出文件的路径。</translation>
    </message>
    <message>
        <source>The file cannot be read: %1.</source>
        <translation>无法读取文件：%1。</translation>
    </message>
    <message>
        <source>Check its permissions.</source>
        <translation>请检查其权限。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>Copy it again, or repeat `nsys export`.</source>
        <translation>请重新复制，或再次运行 `nsys export`。</translation>
    </message>
    <message>
        <source>This is an .nsys-rep report, not an SQLite export.</source>
        <translation>这是 .nsys-rep 报告，而不是 SQLite 导出文件。</translation>
    </message>
    <message>
        <source>Export it where Nsight Systems is installed:
%1</source>
        <translation>请在装有 Nsight Systems 的机器上导出：
%1</translation>
    </message>
    <message>
        <source>This is not an SQLite export of Nsight Systems, or its header is damaged.</source>
        <translation>这不是 Nsight Systems 的 SQLite 导出文件，或其文件头已损坏。</translation>
    </message>
    <message>
        <source>Make one with `nsys export --type sqlite REPORT.nsys-rep`.</source>
        <translation>请用 `nsys export --type sqlite REPORT.nsys-rep` 生成。</translation>
    </message>
    <message>
        <source>streams in one rank</source>
        <translation>个流（单个 rank 内）</translation>
    </message>
    <message>
        <source>Loading all of it needs about %1 of memory, and %2 is free.</source>
        <translation>全部加载约需 %1 内存，而可用内存为 %2。</translation>
    </message>
    <message>
        <source>Loading that span needs about %1 of memory, and %2 is free.</source>
        <translation>加载该时间段约需 %1 内存，而可用内存为 %2。</translation>
    </message>
    <message>
        <source>GPU metrics</source>
        <translation>项 GPU 指标</translation>
    </message>
    <message>
        <source>Export it on the cluster, and copy the result:
%1</source>
        <translation>请在集群上导出，再复制结果：
%1</translation>
    </message>
    <message>
        <source>An .nsys-rep must be exported first, and `nsys` is not on the PATH.</source>
        <translation>.nsys-rep 必须先导出，但 PATH 中没有 `nsys`。</translation>
    </message>
    <message>
        <source>The cache folder cannot be written: %1.</source>
        <translation>无法写入缓存文件夹：%1。</translation>
    </message>
    <message>
        <source>`nsys export` failed: %1</source>
        <translation>`nsys export` 失败：%1</translation>
    </message>
    <message>
        <source>This nsys may be older than the report. %1</source>
        <translation>此 nsys 的版本可能比报告旧。%1</translation>
    </message>
    <message>
        <source>The trace has more than %1 %2, which is the limit.</source>
        <translation>跟踪文件超过了 %1 %2的上限。</translation>
    </message>
    <message>
        <source>If the file is not damaged, capture a smaller part of the job.</source>
        <translation>如果文件没有损坏，请只采集作业的一小部分。</translation>
    </message>
    <message>
        <source>The folder&apos;s traces were not captured at the same time, so they are not one run.</source>
        <translation>文件夹中的跟踪文件不是同时采集的，因此不属于同一次运行。</translation>
    </message>
    <message>
        <source>Qt&apos;s SQLite driver is not installed.</source>
        <translation>未安装 Qt 的 SQLite 驱动。</translation>
    </message>
    <message>
        <source>Install the package libqt6sql6-sqlite.</source>
        <translation>请安装软件包 libqt6sql6-sqlite。</translation>
    </message>
    <message>
        <source>SQLite cannot open the file.</source>
        <translation>SQLite 无法打开该文件。</translation>
    </message>
    <message>
        <source>Check that it still exists and may be read.</source>
        <translation>请确认文件仍然存在且可读。</translation>
    </message>
    <message>
        <source>Copy the file again, or make it anew with `nsys export --type sqlite`.</source>
        <translation>请重新复制文件，或用 `nsys export --type sqlite` 重新生成。</translation>
    </message>
    <message>
        <source>It should hold a JSON object.</source>
        <translation>其中应包含一个 JSON 对象。</translation>
    </message>
    <message>
        <source>The JSON nests over %1 deep.</source>
        <translation>JSON 的嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>Line %1 is not valid JSON.</source>
        <translation>第 %1 行不是有效的 JSON。</translation>
    </message>
    <message>
        <source>Look there for a missing or trailing comma, a curly or single quote, a lone backslash or a cut-off end.</source>
        <translation>请检查该处是否缺少或多出逗号、用了弯引号或单引号、有单独的反斜杠，或结尾被截断。</translation>
    </message>
    <message>
        <source>The JSON holds a number that is too large.</source>
        <translation>JSON 中有过大的数字。</translation>
    </message>
    <message>
        <source>Correct the number.</source>
        <translation>请改正该数字。</translation>
    </message>
    <message>
        <source>The JSON is not an object.</source>
        <translation>该 JSON 不是对象。</translation>
    </message>
    <message>
        <source>It should start with { and end with }.</source>
        <translation>它应以 { 开头，以 } 结尾。</translation>
    </message>
    <message>
        <source>No collective was matched across ranks, so there is no verdict on waiting.</source>
        <translation>没有任何集合通信能跨 rank 匹配，因此无法判断等待情况。</translation>
    </message>
    <message>
        <source>No communication kernels.</source>
        <translation>没有通信内核。</translation>
    </message>
    <message>
        <source>Shares of the link&apos;s peak rate. A collective shorter than the sampling period is blurred with its surroundings.</source>
        <translation>数值为占链路峰值速率的比例。短于采样周期的集合通信会与前后的活动混在一起。</translation>
    </message>
    <message>
        <source>The files are placed by their start times, then shifted so that matched collectives end together.</source>
        <translation>各文件先按开始时间排列，再平移，使匹配的集合通信同时结束。</translation>
    </message>
    <message>
        <source>No kernels.</source>
        <translation>没有内核。</translation>
    </message>
    <message>
        <source>No idle time goes back to a range.</source>
        <translation>没有可归因于某个区间的空闲时间。</translation>
    </message>
    <message>
        <source>Without steps in both runs, their whole windows are compared.</source>
        <translation>并非两次运行都有步，因此比较的是整个窗口。</translation>
    </message>
    <message>
        <source>What CUDA allocated during the capture, a framework&apos;s cache included.</source>
        <translation>采集期间 CUDA 分配的内存，包括框架的缓存。</translation>
    </message>
    <message>
        <source>This cannot be written: %1.</source>
        <translation>无法写入：%1。</translation>
    </message>
    <message>
        <source>No GPU time to account for.</source>
        <translation>没有可统计的 GPU 时间。</translation>
    </message>
    <message>
        <source>No kernels in the analysis window.</source>
        <translation>分析窗口内没有内核。</translation>
    </message>
    <message>
        <source>Nested ranges each count their own time. A kernel goes to the phase of its innermost range.</source>
        <translation>嵌套的区间各自计时。内核归入其最内层区间所属的阶段。</translation>
    </message>
    <message>
        <source>No phases. Name them with `--phase-map FILE`.</source>
        <translation>没有阶段。请用 `--phase-map FILE` 命名。</translation>
    </message>
    <message>
        <source>The classes of steps, on the GPU&apos;s clock. `--phase-map FILE` names other phases.</source>
        <translation>步的各个类别，以 GPU 时钟为准。用 `--phase-map FILE` 可命名其他阶段。</translation>
    </message>
    <message>
        <source>Nothing ran.</source>
        <translation>没有运行任何内容。</translation>
    </message>
    <message>
        <source>Raw totals over all processes. They overlap and include start-up, so go by &quot;What to do next&quot;.</source>
        <translation>所有进程的原始合计。它们互有重叠且包含启动阶段，请以“下一步怎么做”为准。</translation>
    </message>
    <message>
        <source>`nsys-llm-capture` also records the model, the versions, the host and the job.</source>
        <translation>`nsys-llm-capture` 还会记录模型、版本、主机和作业。</translation>
    </message>
    <message>
        <source>No nvidia-smi samples. `nsys-llm-capture` takes them.</source>
        <translation>没有 nvidia-smi 采样。`nsys-llm-capture` 会进行采样。</translation>
    </message>
    <message>
        <source>By nvidia-smi, over the whole job. Its utilization counts any running kernel, a waiting collective too.</source>
        <translation>由 nvidia-smi 在整个作业期间测得。只要有内核在运行就计入利用率，包括正在等待的集合通信。</translation>
    </message>
    <message>
        <source>Steps are the ranges %1, timed on the GPU.</source>
        <translation>步即区间 %1，按 GPU 时间计。</translation>
    </message>
    <message>
        <source>No whole step lies in the analysis window.</source>
        <translation>分析窗口内没有完整的一步。</translation>
    </message>
    <message>
        <source>No pauses between steps.</source>
        <translation>步与步之间没有暂停。</translation>
    </message>
    <message>
        <source>No idle time goes back to a range or a call.</source>
        <translation>没有可归因于某个区间或调用的空闲时间。</translation>
    </message>
    <message>
        <source>The %1 largest of %2.</source>
        <translation>共 %2 项，显示最大的 %1 项。</translation>
    </message>
    <message>
        <source>The span holds %1 events, and a browser copes with about %2.</source>
        <translation>该时间段有 %1 个事件，而浏览器大约只能处理 %2 个。</translation>
    </message>
    <message>
        <source>Select a shorter span.</source>
        <translation>请选择更短的时间段。</translation>
    </message>
    <message>
        <source>pause: nothing to do</source>
        <translation>暂停：无事可做</translation>
    </message>
    <message>
        <source>idle: the host is in %1</source>
        <translation>空闲：主机在 %1 中</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>1 request</source>
        <translation>1 个请求</translation>
    </message>
    <message>
        <source>%1 requests</source>
        <translation>%1 个请求</translation>
    </message>
    <message>
        <source>%1, %2, %3 tokens</source>
        <translation>%1，%2，%3 个 token</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1, waiting for %2</source>
        <translation>%1，等待 %2</translation>
    </message>
    <message>
        <source>One of the runs holds no GPU work, so its speed cannot be judged.</source>
        <translation>其中一次运行没有 GPU 工作，因此无法判断其速度。</translation>
    </message>
    <message>
        <source>See the report&apos;s warnings.</source>
        <translation>请查看报告中的警告。</translation>
    </message>
    <message>
        <source>The runs have no second class of steps in common.</source>
        <translation>两次运行没有第二个共同的步类别。</translation>
    </message>
    <message>
        <source>There is not enough memory for this run.</source>
        <translation>内存不足以加载此运行。</translation>
    </message>
    <message>
        <source>Close other programs, or use a larger machine.</source>
        <translation>请关闭其他程序，或改用内存更大的机器。</translation>
    </message>
    <message>
        <source>This view was saved by a newer version.</source>
        <translation>此视图由更新的版本保存。</translation>
    </message>
    <message>
        <source>Update nsys-llm-explorer to open it.</source>
        <translation>请更新 nsys-llm-explorer 后再打开。</translation>
    </message>
    <message>
        <source>This is not a saved view, or it is damaged.</source>
        <translation>这不是保存的视图，或已损坏。</translation>
    </message>
    <message>
        <source>Open the trace itself, and save the view again.</source>
        <translation>请直接打开跟踪文件，并重新保存视图。</translation>
    </message>
    <message>
        <source>The export is unfinished, or its header is damaged: it starts with zeros, as when `nsys export` is killed.</source>
        <translation>导出未完成，或其文件头已损坏：文件以零开头，`nsys export` 被终止时就会如此。</translation>
    </message>
    <message>
        <source>Repeat `nsys export`, and check its exit status.</source>
        <translation>请重新运行 `nsys export`，并检查其退出状态。</translation>
    </message>
    <message>
        <source>Memory ran out: loading all of it needs more than the %1 that is free.</source>
        <translation>内存已耗尽：全部加载所需的内存超过了可用的 %1。</translation>
    </message>
    <message>
        <source>The database&apos;s list of tables is damaged, or the export is unfinished.</source>
        <translation>数据库的表清单已损坏，或导出未完成。</translation>
    </message>
    <message>
        <source>It has %1, and a text file of over %2 is not read.</source>
        <translation>该文件有 %1，而超过 %2 的文本文件不会被读取。</translation>
    </message>
    <message>
        <source>Keep only the part that you need, such as the samples taken during the capture.</source>
        <translation>请只保留需要的部分，例如采集期间的采样。</translation>
    </message>
    <message>
        <source>No file that is read here needs that. Choose the right file, or flatten this one.</source>
        <translation>这里读取的文件都不需要如此深的嵌套。请选择正确的文件，或减少其嵌套。</translation>
    </message>
    <message>
        <source>What was there before is unchanged. Remove the cause, or choose another place.</source>
        <translation>原有内容未改变。请排除原因，或另选位置。</translation>
    </message>
    <message>
        <source>it is write-protected</source>
        <translation>该文件受写保护</translation>
    </message>
    <message>
        <source>%1
%2</source>
        <translation>%1
%2</translation>
    </message>
    <message>
        <source>This cannot be moved into place: %1.</source>
        <translation>无法将其移动到位：%1。</translation>
    </message>
    <message>
        <source>%1 of the %2 files were already written, so old and new ones may be mixed. Remove the cause, and write them again.</source>
        <translation>%2 个文件中已写入 %1 个，新旧文件可能混在一起。请排除原因后重新写入。</translation>
    </message>
    <message>
        <source>This is left from an earlier report, and cannot be removed: %1.</source>
        <translation>这是先前报告留下的文件，无法删除：%1。</translation>
    </message>
    <message>
        <source>The new report is whole. Remove this file yourself.</source>
        <translation>新报告是完整的。请自行删除此文件。</translation>
    </message>
    <message>
        <source>%1 was in the way, and may be yours. It is now %2.</source>
        <translation>%1 占用了所需的名称，且可能是你的文件。现已改名为 %2。</translation>
    </message>
    <message>
        <source>it is a folder</source>
        <translation>这是一个文件夹</translation>
    </message>
    <message>
        <source>it is not an ordinary file</source>
        <translation>这不是普通文件</translation>
    </message>
    <message>
        <source>Nothing was written. Choose another name or folder for the output.</source>
        <translation>未写入任何内容。请为输出另选名称或文件夹。</translation>
    </message>
    <message>
        <source>This file is an input, and the output would replace it.</source>
        <translation>此文件是输入文件，输出会将其替换。</translation>
    </message>
    <message>
        <source>This file is a trace, and the output would replace it.</source>
        <translation>此文件是跟踪文件，输出会将其替换。</translation>
    </message>
    <message>
        <source>Capture with `--trace=cuda,nvtx`, and with `--trace-fork-before-exec=true` where workers are forked, as in vLLM.</source>
        <translation>请用 `--trace=cuda,nvtx` 采集；若工作进程由 fork 产生（如 vLLM），还需加上 `--trace-fork-before-exec=true`。</translation>
    </message>
    <message>
        <source>Either none ran while it recorded, or the process was killed before they were saved: end it cleanly, or with `--duration`.</source>
        <translation>要么记录期间没有内核运行，要么进程在保存之前被杀死：请让它正常结束，或使用 `--duration`。</translation>
    </message>
    <message>
        <source>A process that is killed loses them: end it cleanly, or set `--cuda-flush-interval`.</source>
        <translation>被杀死的进程会丢失这些记录：请让它正常结束，或设置 `--cuda-flush-interval`。</translation>
    </message>
    <message>
        <source>Capture with `--trace=cuda --cuda-graph-trace=node`.</source>
        <translation>请用 `--trace=cuda --cuda-graph-trace=node` 采集。</translation>
    </message>
    <message>
        <source>They are captured with `--trace=cuda`.</source>
        <translation>它们需要用 `--trace=cuda` 采集。</translation>
    </message>
    <message>
        <source>Launches are captured with `--trace=cuda`.</source>
        <translation>启动调用需要用 `--trace=cuda` 采集。</translation>
    </message>
    <message>
        <source>Launches need `--trace=cuda`, and the export&apos;s table of CUDA calls.</source>
        <translation>启动调用需要 `--trace=cuda`，以及导出文件中的 CUDA 调用表。</translation>
    </message>
    <message>
        <source>Capture with `--cuda-graph-trace=node`.</source>
        <translation>请用 `--cuda-graph-trace=node` 采集。</translation>
    </message>
    <message>
        <source>Capture both with `--cuda-graph-trace=node`.</source>
        <translation>两次运行都请用 `--cuda-graph-trace=node` 采集。</translation>
    </message>
    <message>
        <source>Capture with `--cuda-graph-trace=node` to see which kernels the graphs spend it in.</source>
        <translation>请用 `--cuda-graph-trace=node` 采集，以查看图中的时间花在哪些内核上。</translation>
    </message>
    <message>
        <source>Add some, and capture with `--trace=cuda,nvtx`.</source>
        <translation>请添加一些，并用 `--trace=cuda,nvtx` 采集。</translation>
    </message>
    <message>
        <source>Add ranges, and capture with `--trace=cuda,nvtx`.</source>
        <translation>请添加区间，并用 `--trace=cuda,nvtx` 采集。</translation>
    </message>
    <message>
        <source>Put NVTX ranges around the host code in and between steps, and capture with `--trace=cuda,nvtx,osrt`, to see which part it is.</source>
        <translation>请给步内和步间的主机代码加上 NVTX 区间，并用 `--trace=cuda,nvtx,osrt` 采集，以查看是哪一部分。</translation>
    </message>
    <message>
        <source>Capture with `--trace=cuda,cublas,cudnn`.</source>
        <translation>请用 `--trace=cuda,cublas,cudnn` 采集。</translation>
    </message>
    <message>
        <source>Capture with `--trace=cuda,osrt`.</source>
        <translation>请用 `--trace=cuda,osrt` 采集。</translation>
    </message>
    <message>
        <source>Capture with `--cuda-memory-usage=true`.</source>
        <translation>请用 `--cuda-memory-usage=true` 采集。</translation>
    </message>
    <message>
        <source>Capture with `--gpu-metrics-devices=all`.</source>
        <translation>请用 `--gpu-metrics-devices=all` 采集。</translation>
    </message>
    <message>
        <source>`--gpu-metrics-frequency` shortens the period.</source>
        <translation>`--gpu-metrics-frequency` 可以缩短周期。</translation>
    </message>
    <message>
        <source>Capture with `--gpu-metrics-devices=all`, on GPUs that have NVLink.</source>
        <translation>请在带有 NVLink 的 GPU 上用 `--gpu-metrics-devices=all` 采集。</translation>
    </message>
    <message>
        <source>Export again with `nsys export --include-json true`.</source>
        <translation>请用 `nsys export --include-json true` 重新导出。</translation>
    </message>
    <message>
        <source>No allocations. %1</source>
        <translation>没有内存分配记录。%1</translation>
    </message>
    <message>
        <source>No such CUDA calls. %1</source>
        <translation>没有此类 CUDA 调用。%1</translation>
    </message>
    <message>
        <source>No cuBLAS or cuDNN calls. %1</source>
        <translation>没有 cuBLAS 或 cuDNN 调用。%1</translation>
    </message>
    <message>
        <source>No OS runtime calls. %1</source>
        <translation>没有系统运行时调用。%1</translation>
    </message>
    <message>
        <source>No NVLink counters. %1</source>
        <translation>没有 NVLink 计数器。%1</translation>
    </message>
    <message>
        <source>No copies or memsets. %1</source>
        <translation>没有拷贝或 memset。%1</translation>
    </message>
    <message>
        <source>No kernels. %1</source>
        <translation>没有内核。%1</translation>
    </message>
    <message>
        <source>Kernels shorter than two sampling periods are left out; %1</source>
        <translation>不计短于两个采样周期的内核；%1</translation>
    </message>
    <message>
        <source>No GPU metrics. %1</source>
        <translation>没有 GPU 指标。%1</translation>
    </message>
    <message>
        <source>No kernel has a launch of its own. %1</source>
        <translation>没有任何内核有自己的启动调用。%1</translation>
    </message>
    <message>
        <source>No streams with kernels. %1</source>
        <translation>没有含内核的流。%1</translation>
    </message>
    <message>
        <source>The text is not valid UTF-8.</source>
        <translation>文本不是有效的 UTF-8。</translation>
    </message>
    <message>
        <source>Save the file as UTF-8.</source>
        <translation>请将文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>The profiler lost their records: capture a shorter time, or set `--cuda-flush-interval`.</source>
        <translation>性能分析器丢失了它们的记录：请缩短采集时间，或设置 `--cuda-flush-interval`。</translation>
    </message>
    <message>
        <source>An event has a name of over %1.</source>
        <translation>某个事件的名称超过 %1。</translation>
    </message>
    <message>
        <source>The analysis window has no step of the class %1.</source>
        <translation>分析窗口中没有 %1 类的步骤。</translation>
    </message>
    <message>
        <source>It has no steps at all.</source>
        <translation>其中没有任何步骤。</translation>
    </message>
    <message>
        <source>Its classes are: %1.</source>
        <translation>其中的类别有：%1。</translation>
    </message>
    <message>
        <source>Kernels only: copies, whole graphs and start-up count as idle here, and processes that share a GPU count as one.</source>
        <translation>仅统计内核：拷贝、整图和启动阶段在此计为空闲，共用一块 GPU 的进程合并计算。</translation>
    </message>
    <message>
        <source>The tokens of a step and their context length (`--tokens`, `--context`) would give the remaining figures.</source>
        <translation>提供每步的 token 数及其上下文长度（`--tokens`、`--context`）即可得到其余数据。</translation>
    </message>
    <message>
        <source>This GPU&apos;s peaks (`--peak-gbps`, `--peak-tflops`) would give the remaining figures.</source>
        <translation>提供此 GPU 的峰值（`--peak-gbps`、`--peak-tflops`）即可得到其余数据。</translation>
    </message>
    <message>
        <source>The model&apos;s `config.json` (`--model`) would show how far each role is from the GPU&apos;s limits.</source>
        <translation>提供模型的 `config.json`（`--model`）即可看到各角色距 GPU 极限有多远。</translation>
    </message>
    <message>
        <source>Limits are worked out for dense, grouped-query and mixture-of-experts decoders, from the `config.json` that lies beside the weights.</source>
        <translation>极限值根据权重旁的 `config.json` 计算，适用于稠密、分组查询和混合专家解码器。</translation>
    </message>
    <message>
        <source>Its %1 is not one positive number.</source>
        <translation>其中的 %1 不是单个正数。</translation>
    </message>
    <message>
        <source>It has no %1.</source>
        <translation>其中没有 %1。</translation>
    </message>
    <message>
        <source>Its %1 shows a kind of model whose work is not known here.</source>
        <translation>其中的 %1 表明这是一种无法估算工作量的模型。</translation>
    </message>
    <message>
        <source>Whether the MLP of a %1 model has a gate is not known here.</source>
        <translation>无法确定 %1 模型的 MLP 是否带门控。</translation>
    </message>
    <message>
        <source>Its %1 does not say how wide a weight is.</source>
        <translation>其中的 %1 未说明权重的位宽。</translation>
    </message>
    <message>
        <source>No layers can be seen inside graphs that were traced as a whole. %1</source>
        <translation>整体跟踪的图内部看不到层。%1</translation>
    </message>
    <message>
        <source>Layers are sought within steps, and the analysis window has none.</source>
        <translation>层是在步内查找的，而分析窗口中没有步。</translation>
    </message>
    <message>
        <source>No block of kernels repeats within most steps, so there are no layers and no roles.</source>
        <translation>多数步内没有重复的内核块，因此没有层和角色。</translation>
    </message>
    <message>
        <source>For PyTorch&apos;s, capture with `--pytorch=autograd-shapes-nvtx` or `--pytorch=functions-trace`.</source>
        <translation>要得到 PyTorch 的算子，请使用 `--pytorch=autograd-shapes-nvtx` 或 `--pytorch=functions-trace` 采集。</translation>
    </message>
    <message>
        <source>Roles are compared where the steps of both runs show a transformer&apos;s layers.</source>
        <translation>两次运行的步中都有 Transformer 层时才比较角色。</translation>
    </message>
    <message>
        <source>A layer</source>
        <translation>一层</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>No gaps</source>
        <translation>去掉间隙</translation>
    </message>
    <message>
        <source>%1, a layer</source>
        <translation>%1，一层</translation>
    </message>
    <message>
        <source>%1, no gaps</source>
        <translation>%1，无间隙</translation>
    </message>
    <message>
        <source>The repeating block is not a transformer&apos;s layer, so there are no roles.</source>
        <translation>重复的内核块不是 Transformer 层，因此没有角色。</translation>
    </message>
    <message>
        <source>%1 of the layers run exactly these kernels.</source>
        <translation>%1 的层恰好运行这些内核。</translation>
    </message>
    <message>
        <source>No operators. %1</source>
        <translation>没有算子。%1</translation>
    </message>
    <message>
        <source>No roles: these steps do not show a transformer&apos;s layers.</source>
        <translation>没有角色：这些步中没有 Transformer 层。</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>第 %1 块</translation>
    </message>
    <message>
        <source>layer %1, backward</source>
        <translation>第 %1 层，反向</translation>
    </message>
    <message>
        <source>layer %1</source>
        <translation>第 %1 层</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Model and GPU…</source>
        <translation>模型与 GPU…</translation>
    </message>
    <message>
        <source>Give the model&apos;s config…</source>
        <translation>提供模型配置…</translation>
    </message>
    <message>
        <source>The nearest names are: %1.</source>
        <translation>最接近的名称有：%1。</translation>
    </message>
    <message>
        <source>There is no edit %1.</source>
        <translation>没有名为 %1 的改动。</translation>
    </message>
    <message>
        <source>The edit %1 cannot be read.</source>
        <translation>无法解析改动 %1。</translation>
    </message>
    <message>
        <source>Write it as %1.</source>
        <translation>请写成 %1。</translation>
    </message>
    <message>
        <source>There is no category or role %1.</source>
        <translation>没有名为 %1 的分类或角色。</translation>
    </message>
    <message>
        <source>A scenario has over %1 edits.</source>
        <translation>一个方案的改动超过了 %1 项。</translation>
    </message>
    <message>
        <source>Join the factors of one target into one.</source>
        <translation>请把同一目标的多个系数合并为一个。</translation>
    </message>
    <message>
        <source>The run has no range %1.</source>
        <translation>本次运行中没有区间 %1。</translation>
    </message>
    <message>
        <source>It has no ranges at all.</source>
        <translation>其中没有任何区间。</translation>
    </message>
    <message>
        <source>Tensor parallelism can be projected only for steps that show a transformer&apos;s layers, on all of their ranks.</source>
        <translation>只有在所有 rank 上都能看出 Transformer 各层的步，才能推算张量并行。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Steps of this class take too little of the time to be replayed. Analyse them alone.</source>
        <translation>这类步所占时间太少，未被重放。请单独分析它们。</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>the gaps between kernels</source>
        <translation>内核之间的间隙</translation>
    </message>
    <message>
        <source>synchronizing</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>allocating</source>
        <translation>分配内存</translation>
    </message>
    <message>
        <source>loading code</source>
        <translation>加载代码</translation>
    </message>
    <message>
        <source>launching</source>
        <translation>启动内核</translation>
    </message>
    <message>
        <source>the host&apos;s own work</source>
        <translation>主机自身的工作</translation>
    </message>
    <message>
        <source>the host&apos;s work in %1</source>
        <translation>主机在 %1 中的工作</translation>
    </message>
    <message>
        <source>the profiler</source>
        <translation>性能分析器</translation>
    </message>
    <message>
        <source>nothing that the trace shows</source>
        <translation>跟踪文件中看不到的因素</translation>
    </message>
    <message>
        <source>kernels of no known category</source>
        <translation>分类未知的内核</translation>
    </message>
    <message>
        <source>the kernels inside graphs</source>
        <translation>CUDA 图内的内核</translation>
    </message>
    <message>
        <source>%1 kernels</source>
        <translation>%1 内核</translation>
    </message>
    <message>
        <source>The mean step is projected to go from %1 to %2 (%3), limited by %4.</source>
        <translation>据推算，平均步时将从 %1 变为 %2（%3），受限于%4。</translation>
    </message>
    <message>
        <source>The mean step would go from %1 to %2 (%3), limited by %4.</source>
        <translation>平均步时将从 %1 变为 %2（%3），受限于%4。</translation>
    </message>
    <message>
        <source>The few steps that a replay needs hold %1 events, and its limit is %2.</source>
        <translation>重放所需的几步共有 %1 个事件，而上限是 %2。</translation>
    </message>
    <message>
        <source>Most kernels have no launch, so the trace does not show what they waited for. %1</source>
        <translation>多数内核没有启动记录，因此无法得知它们在等待什么。%1</translation>
    </message>
    <message>
        <source>Replayed without any edit, the steps come out %1 off, so the trace&apos;s clocks or links cannot be trusted.</source>
        <translation>不做任何改动重放时，步时偏差达 %1，因此跟踪文件的时钟或关联不可信。</translation>
    </message>
    <message>
        <source>The recorded times contradict the order of the calls, so the trace&apos;s clocks or links cannot be trusted.</source>
        <translation>记录的时间与调用顺序矛盾，因此跟踪文件的时钟或关联不可信。</translation>
    </message>
    <message>
        <source>For %1 of a step, work waits for something that the trace does not show, such as another process on its GPU.</source>
        <translation>一步中有 %1 的时间在等待跟踪文件中看不到的东西，例如同一 GPU 上的其他进程。</translation>
    </message>
    <message>
        <source>There are no steps to replay.</source>
        <translation>没有可重放的步。</translation>
    </message>
    <message>
        <source>Mend: %1</source>
        <translation>修复：%1</translation>
    </message>
    <message>
        <source>Replay the launches as CUDA graphs</source>
        <translation>用 CUDA 图代替逐个启动</translation>
    </message>
    <message>
        <source>Launch each step before fetching the last one&apos;s result</source>
        <translation>先启动下一步，再取上一步的结果</translation>
    </message>
    <message>
        <source>Pin the host&apos;s memory</source>
        <translation>使用锁页主机内存</translation>
    </message>
    <message>
        <source>Run without the profiler</source>
        <translation>不带性能分析器运行</translation>
    </message>
    <message>
        <source>Category: %1</source>
        <translation>分类：%1</translation>
    </message>
    <message>
        <source>Role: %1</source>
        <translation>角色：%1</translation>
    </message>
    <message>
        <source>Host: launching</source>
        <translation>主机：启动内核</translation>
    </message>
    <message>
        <source>Host: work in no range</source>
        <translation>主机：不在任何区间内的工作</translation>
    </message>
    <message>
        <source>Host: %1</source>
        <translation>主机：%1</translation>
    </message>
    <message>
        <source>No scenario yet. Tick a fix, drag a factor or choose ranks above.</source>
        <translation>还没有方案。请在上方勾选修复项、拖动系数或选择 rank 数。</translation>
    </message>
    <message>
        <source>The scenarios assume nothing beyond the trace.</source>
        <translation>这些方案没有跟踪文件之外的假设。</translation>
    </message>
    <message>
        <source>`--tokens` would give the tokens a second.</source>
        <translation>给出 `--tokens` 即可算出每秒 token 数。</translation>
    </message>
    <message>
        <source>%1 For a range, write %2.</source>
        <translation>%1 若指区间，请写成 %2。</translation>
    </message>
    <message>
        <source>No fix that a finding suggests would shorten the step.</source>
        <translation>各项发现所建议的修复都不会缩短步时。</translation>
    </message>
    <message>
        <source>Collectives whose partners are not in the trace take %1 of a step, and their waiting cannot be told from their transfer. Open all ranks&apos; traces together.</source>
        <translation>对端不在跟踪文件中的集合通信占一步的 %1，无法区分其等待与传输。请同时打开所有 rank 的跟踪文件。</translation>
    </message>
    <message>
        <source>It unpacks to over 200 times its size, which no trace does.</source>
        <translation>解压后超过原大小的 200 倍，正常的跟踪文件不会如此。</translation>
    </message>
    <message>
        <source>This trace is from another profiler than the first, so they are not one run.</source>
        <translation>此跟踪文件与第一个文件来自不同的分析器，因此不属于同一次运行。</translation>
    </message>
    <message>
        <source>This trace was captured over a day apart from the first, so they are not one run.</source>
        <translation>此跟踪文件与第一个文件的采集时间相差超过一天，因此不属于同一次运行。</translation>
    </message>
    <message>
        <source>Put an NVTX range with `step` in its name around each.</source>
        <translation>请给每一步加上名称含 `step` 的 NVTX 区间。</translation>
    </message>
    <message>
        <source>Open all ranks&apos; exports together, or capture the whole process tree.</source>
        <translation>请同时打开所有 rank 的导出文件，或采集整个进程树。</translation>
    </message>
    <message>
        <source>Over %1 of it hold no whole event, which is the limit.</source>
        <translation>其中超过 %1 的内容不含任何完整事件，已超出上限。</translation>
    </message>
    <message>
        <source>The file is damaged, or is no trace. Copy it again.</source>
        <translation>文件已损坏，或不是跟踪文件。请重新复制。</translation>
    </message>
    <message>
        <source>The file holds several traces, one after another.</source>
        <translation>文件中首尾相连地包含多个跟踪。</translation>
    </message>
    <message>
        <source>Keep each in a file of its own, and open their folder.</source>
        <translation>请将每个跟踪单独存为一个文件，再打开所在文件夹。</translation>
    </message>
    <message>
        <source>The file was merged from the traces of several processes, whose kernels can no longer be told apart.</source>
        <translation>此文件由多个进程的跟踪合并而成，已无法区分各进程的内核。</translation>
    </message>
    <message>
        <source>Open the folder with each rank&apos;s own file.</source>
        <translation>请打开存放各 rank 原始文件的文件夹。</translation>
    </message>
    <message>
        <source>Open a file that `export_chrome_trace` or `tensorboard_trace_handler` of `torch.profiler` wrote, or an export of Nsight Systems.</source>
        <translation>请打开 `torch.profiler` 的 `export_chrome_trace` 或 `tensorboard_trace_handler` 写出的文件，或 Nsight Systems 的导出文件。</translation>
    </message>
    <message>
        <source>Copy it again.</source>
        <translation>请重新复制。</translation>
    </message>
    <message>
        <source>The file is in UTF-16, and a trace is in UTF-8.</source>
        <translation>文件的编码是 UTF-16，而跟踪文件应为 UTF-8。</translation>
    </message>
    <message>
        <source>Copy the profiler&apos;s own file, or save this one as UTF-8.</source>
        <translation>请复制分析器写出的原始文件，或将此文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>This is not JSON, and so no trace of PyTorch&apos;s profiler.</source>
        <translation>这不是 JSON，因此不是 PyTorch 分析器的跟踪文件。</translation>
    </message>
    <message>
        <source>The first %1 of this JSON file have no `traceEvents`, so it is no trace.</source>
        <translation>此 JSON 文件的前 %1 中没有 `traceEvents`，因此不是跟踪文件。</translation>
    </message>
    <message>
        <source>The trace is cut short before its first event.</source>
        <translation>跟踪文件在第一个事件之前就被截断了。</translation>
    </message>
    <message>
        <source>This is an execution trace, which has PyTorch&apos;s operators but no times.</source>
        <translation>这是执行跟踪（execution trace），其中有 PyTorch 的算子，但没有时间。</translation>
    </message>
    <message>
        <source>This JSON file has no list `traceEvents`, so it is no trace.</source>
        <translation>此 JSON 文件没有 `traceEvents` 列表，因此不是跟踪文件。</translation>
    </message>
    <message>
        <source>This trace is from the old `torch.autograd.profiler`, which times no kernels.</source>
        <translation>此跟踪文件来自旧的 `torch.autograd.profiler`，它不对内核计时。</translation>
    </message>
    <message>
        <source>Capture again with `torch.profiler.profile`.</source>
        <translation>请用 `torch.profiler.profile` 重新采集。</translation>
    </message>
    <message>
        <source>This JSON file has none of the events that PyTorch&apos;s profiler writes.</source>
        <translation>此 JSON 文件中没有 PyTorch 分析器写出的任何事件。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` `ProfilerActivity.CUDA` among its `activities`, in the process that runs the model. A `schedule` records only its `active` steps.</source>
        <translation>请在运行模型的进程中，把 `ProfilerActivity.CUDA` 加入 `torch.profiler.profile` 的 `activities`。`schedule` 只记录其中的 `active` 步。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` `ProfilerActivity.CUDA` among its `activities`, call `torch.cuda.synchronize()` before it ends, and run no other profiler beside it.</source>
        <translation>请把 `ProfilerActivity.CUDA` 加入 `torch.profiler.profile` 的 `activities`，在其结束前调用 `torch.cuda.synchronize()`，并且不要同时运行其他分析器。</translation>
    </message>
    <message>
        <source>`torch.profiler` records them with `ProfilerActivity.CUDA`.</source>
        <translation>`torch.profiler` 在启用 `ProfilerActivity.CUDA` 时记录它们。</translation>
    </message>
    <message>
        <source>Add some with `torch.profiler.record_function`, and keep `ProfilerActivity.CPU` among the `activities`.</source>
        <translation>请用 `torch.profiler.record_function` 添加区间，并在 `activities` 中保留 `ProfilerActivity.CPU`。</translation>
    </message>
    <message>
        <source>Put `torch.profiler.record_function(&quot;step&quot;)` around each, or give the profiler a `schedule` and call its `step()`.</source>
        <translation>请给每一步加上 `torch.profiler.record_function(&quot;step&quot;)`，或为分析器设置 `schedule` 并调用其 `step()`。</translation>
    </message>
    <message>
        <source>`torch.profiler` records them with `ProfilerActivity.CPU`, and their sizes with `record_shapes=True`.</source>
        <translation>`torch.profiler` 在启用 `ProfilerActivity.CPU` 时记录算子，在 `record_shapes=True` 时记录其形状。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` `profile_memory=True`.</source>
        <translation>请给 `torch.profiler.profile` 传入 `profile_memory=True`。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` `record_shapes=True`. PyTorch has recorded the groups since 2024.</source>
        <translation>请给 `torch.profiler.profile` 传入 `record_shapes=True`。PyTorch 从 2024 年起记录通信组。</translation>
    </message>
    <message>
        <source>Profile on every rank, and open their folder.</source>
        <translation>请在每个 rank 上采集，再打开所在文件夹。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` a `schedule` with a `warmup` step, and fewer `active` ones.</source>
        <translation>请给 `torch.profiler.profile` 设置带 `warmup` 步的 `schedule`，并减少 `active` 步。</translation>
    </message>
    <message>
        <source>`torch.profiler` always records a graph&apos;s kernels.</source>
        <translation>`torch.profiler` 总是记录图中的内核。</translation>
    </message>
    <message>
        <source>`torch.profiler` cannot record them.</source>
        <translation>`torch.profiler` 无法记录它们。</translation>
    </message>
    <message>
        <source>The folder holds no export, no .nsys-rep, no trace of PyTorch&apos;s profiler and no nvidia_smi.csv.</source>
        <translation>文件夹中没有导出文件、.nsys-rep、PyTorch 分析器的跟踪文件或 nvidia_smi.csv。</translation>
    </message>
    <message>
        <source>The folder holds %1 runs or profiling cycles, so its traces are not one run.</source>
        <translation>文件夹中有 %1 次运行或采集周期，因此其中的跟踪文件不属于同一次运行。</translation>
    </message>
    <message>
        <source>What tensors hold, without the allocator&apos;s cache.</source>
        <translation>张量占用的内存，不含分配器的缓存。</translation>
    </message>
    <message>
        <source>No collectives. For several GPUs, the trace must hold every rank, or each rank&apos;s must be opened together.</source>
        <translation>没有集合通信。使用多个 GPU 时，跟踪文件须包含每个 rank，或须同时打开各 rank 的文件。</translation>
    </message>
    <message>
        <source>No %1 ranges. %2</source>
        <translation>没有 %1 区间。%2</translation>
    </message>
    <message>
        <source>Steps are inferred from the way kernels repeat, and labels would make them certain. %1</source>
        <translation>步是根据内核的重复规律推断的，加上标签即可确定。%1</translation>
    </message>
    <message>
        <source>No steps were found. %1 `--step REGEX` names ranges of your own.</source>
        <translation>未找到步。%1 也可用 `--step REGEX` 指定自己的区间。</translation>
    </message>
    <message>
        <source>nested ranges</source>
        <translation>层嵌套的区间</translation>
    </message>
    <message>
        <source>The ranks began recording at different times, and there are too few steps after that.</source>
        <translation>各 rank 开始记录的时间不同，而其后的步数太少。</translation>
    </message>
    <message>
        <source>Some ranks appear more than once in the folder, so its traces are not one run.</source>
        <translation>文件夹中有些 rank 出现了不止一次，因此其中的跟踪文件不属于同一次运行。</translation>
    </message>
    <message>
        <source>Unless the file is damaged, `torch.profiler` stopped recording the GPU as its buffers were full: record fewer steps, with `schedule(active=...)`.</source>
        <translation>除非文件已损坏，否则是缓冲区已满导致 `torch.profiler` 停止记录 GPU：请用 `schedule(active=...)` 减少记录的步数。</translation>
    </message>
    <message>
        <source>The run has no range or function %1.</source>
        <translation>此运行中没有名为 %1 的区间或函数。</translation>
    </message>
    <message>
        <source>Function: %1</source>
        <translation>函数：%1</translation>
    </message>
    <message>
        <source>frames in one stack</source>
        <translation>个栈帧（单个调用栈内）</translation>
    </message>
    <message>
        <source>Capture with `--python-sampling=true`, and export with `--include-json true`, to have Python&apos;s functions named.</source>
        <translation>使用 `--python-sampling=true` 采集，并使用 `--include-json true` 导出，即可显示 Python 函数的名称。</translation>
    </message>
    <message>
        <source>Capture more steps, or raise `--python-sampling-frequency` or `--sampling-frequency`.</source>
        <translation>请采集更多步，或提高 `--python-sampling-frequency` 或 `--sampling-frequency`。</translation>
    </message>
    <message>
        <source>Capture with `--trace=cuda,nvtx,python-gil` to be sure.</source>
        <translation>使用 `--trace=cuda,nvtx,python-gil` 采集即可确认。</translation>
    </message>
    <message>
        <source>Capture a shorter time, after start-up, and trace less: no `--cuda-flush-interval`, no `--cudabacktrace`, no `--python-sampling`, and `--cuda-graph-trace=graph`.</source>
        <translation>请在启动完成后采集较短的时间，并减少跟踪内容：不用 `--cuda-flush-interval`、`--cudabacktrace` 和 `--python-sampling`，并使用 `--cuda-graph-trace=graph`。</translation>
    </message>
    <message>
        <source>Put `torch.profiler.record_function` around the host code in and between steps, to see which part it is.</source>
        <translation>用 `torch.profiler.record_function` 包住步内和步间的主机代码，即可看出是哪一部分。</translation>
    </message>
    <message>
        <source>Give `torch.profiler.profile` `with_stack=True` to have Python&apos;s functions named.</source>
        <translation>为 `torch.profiler.profile` 传入 `with_stack=True`，即可显示 Python 函数的名称。</translation>
    </message>
    <message>
        <source>No samples of the host&apos;s code. %1</source>
        <translation>没有主机代码的采样。%1</translation>
    </message>
    <message>
        <source>No samples lie in this time.</source>
        <translation>这段时间内没有采样。</translation>
    </message>
    <message>
        <source>Samples: %1, about %2</source>
        <translation>采样数：%1，约 %2</translation>
    </message>
    <message>
        <source>Time: %1</source>
        <translation>时间：%1</translation>
    </message>
    <message>
        <source>idle: waiting for the GIL</source>
        <translation>空闲：等待 GIL</translation>
    </message>
    <message>
        <source>idle: %1 holds the GIL</source>
        <translation>空闲：%1 持有 GIL</translation>
    </message>
    <message>
        <source>idle: %1 in %2</source>
        <translation>空闲：%2 中的%1</translation>
    </message>
    <message>
        <source>The selected span. %1</source>
        <translation>所选时间段。%1</translation>
    </message>
    <message>
        <source>The analysis window. %1</source>
        <translation>分析窗口。%1</translation>
    </message>
    <message>
        <source>This report was written by a newer version.</source>
        <translation>此报告由更新的版本写出。</translation>
    </message>
    <message>
        <source>This is not a report.json of nsys-llm-explain, or it is damaged.</source>
        <translation>这不是 nsys-llm-explain 的 report.json，或者它已损坏。</translation>
    </message>
    <message>
        <source>Name the trace itself, or another copy of the report.</source>
        <translation>请指定跟踪文件本身，或该报告的另一份副本。</translation>
    </message>
    <message>
        <source>sequences a second a GPU</source>
        <translation>每 GPU 每秒序列数</translation>
    </message>
    <message>
        <source>steps a second a GPU</source>
        <translation>每 GPU 每秒步数</translation>
    </message>
    <message>
        <source>tokens a second a GPU</source>
        <translation>每 GPU 每秒 token 数</translation>
    </message>
    <message>
        <source>Open it alone, list the runs with --sweep, or compare two with --baseline.</source>
        <translation>请单独打开它，用 --sweep 列出各次运行，或用 --baseline 比较其中两次。</translation>
    </message>
    <message>
        <source>List them all with --sweep, or name the files of one run or replica:
%1</source>
        <translation>请用 --sweep 全部列出，或指定一次运行或一个副本的文件：
%1</translation>
    </message>
    <message>
        <source>Choose the folder of one capture, or the file itself. A folder of runs is a sweep: see --sweep.</source>
        <translation>请选择一次采集的文件夹，或文件本身。包含多次运行的文件夹是参数扫描，参见 --sweep。</translation>
    </message>
    <message>
        <source>List them all with --sweep, compare two with --baseline, or name the one to open:
%1</source>
        <translation>请用 --sweep 全部列出，用 --baseline 比较其中两次，或指定要打开的那一个：
%1</translation>
    </message>
    <message>
        <source>List them all with --sweep, or name the files of one line:
%1</source>
        <translation>请用 --sweep 全部列出，或指定其中一行的文件：
%1</translation>
    </message>
    <message>
        <source>A sweep can have at most %1 runs.</source>
        <translation>一次参数扫描最多包含 %1 次运行。</translation>
    </message>
    <message>
        <source>Choose a folder with fewer, or name the runs.</source>
        <translation>请选择运行较少的文件夹，或逐一指定各次运行。</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>始于 %1</translation>
    </message>
    <message>
        <source>%1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>ideal</source>
        <translation>理想</translation>
    </message>
    <message>
        <source>More GPUs, as projected</source>
        <translation>更多 GPU（推算）</translation>
    </message>
    <message>
        <source>What more GPUs win</source>
        <translation>更多 GPU 带来的收益</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU 数</translation>
    </message>
    <message>
        <source>throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>projected</source>
        <translation>推算</translation>
    </message>
    <message>
        <source>Latency against cost: up and left is better</source>
        <translation>延迟与成本：越靠左上越好</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>best for both</source>
        <translation>两者均最佳</translation>
    </message>
    <message>
        <source>best latency</source>
        <translation>延迟最佳</translation>
    </message>
    <message>
        <source>best cost</source>
        <translation>成本最佳</translation>
    </message>
    <message>
        <source>Only the report of this run is here, and no trace.</source>
        <translation>这里只有此次运行的报告，没有跟踪文件。</translation>
    </message>
    <message>
        <source>Open its trace to see its timeline, or to compare it.</source>
        <translation>要查看时间线或进行比较，请打开它的跟踪文件。</translation>
    </message>
    <message>
        <source>The program met a fault of its own: %1.</source>
        <translation>程序自身出现故障：%1。</translation>
    </message>
    <message>
        <source>Try again. If it recurs, report it with the trace.</source>
        <translation>请重试。如果再次出现，请连同跟踪文件一起报告。</translation>
    </message>
    <message>
        <source>Load only a span, with `%1 A:B`.</source>
        <translation>请用 `%1 A:B` 只加载一个时间段。</translation>
    </message>
    <message>
        <source>Load only a span, at most %1 as long, with `%2 A:B`.</source>
        <translation>请用 `%2 A:B` 只加载一个时间段，长度不超过当前的 %1。</translation>
    </message>
    <message>
        <source>Ideally each role is %1 times as fast. Enter shows a layer of both runs.</source>
        <translation>理想情况下每个角色的速度为原来的 %1 倍。按 Enter 显示两次运行的同一层。</translation>
    </message>
    <message>
        <source>Analysed: %1</source>
        <translation>正在分析：%1</translation>
    </message>
    <message>
        <source>Set each role against the GPU&apos;s limits</source>
        <translation>将每个角色与 GPU 的极限对照</translation>
    </message>
    <message>
        <source>Hardly any kernel is on the path: the step waits for something else.</source>
        <translation>几乎没有内核在关键路径上：这一步等待的是别的东西。</translation>
    </message>
    <message>
        <source>%1 Hardly any is on the path: the step waits for something else.</source>
        <translation>%1 几乎都不在关键路径上：这一步等待的是别的东西。</translation>
    </message>
    <message>
        <source>idle: the host is in %1, among others</source>
        <translation>空闲：主机在执行 %1 等</translation>
    </message>
    <message>
        <source>This is a report, not a trace.</source>
        <translation>这是一份报告，不是跟踪文件。</translation>
    </message>
    <message>
        <source>Open the trace that it was made from, or list reports with --sweep.</source>
        <translation>请打开生成它的跟踪文件，或用 --sweep 列出各份报告。</translation>
    </message>
</context>
<context>
    <name>nsx::ModelDialog</name>
    <message>
        <source>The model and the GPU</source>
        <translation>模型与 GPU</translation>
    </message>
    <message>
        <source>The file beside the model&apos;s weights</source>
        <translation>模型权重旁的文件</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Tokens in a step</source>
        <translation>每步 token 数</translation>
    </message>
    <message>
        <source>By the steps&apos; labels</source>
        <translation>根据步的标签</translation>
    </message>
    <message>
        <source>Context or sequence length</source>
        <translation>上下文或序列长度</translation>
    </message>
    <message>
        <source>Peak bandwidth, GB/s</source>
        <translation>峰值带宽（GB/s）</translation>
    </message>
    <message>
        <source>By the GPU&apos;s name</source>
        <translation>根据 GPU 名称</translation>
    </message>
    <message>
        <source>Peak rate, TFLOP/s</source>
        <translation>峰值算力（TFLOP/s）</translation>
    </message>
    <message>
        <source>It gives the sizes of the model&apos;s layers</source>
        <translation>它给出模型各层的尺寸</translation>
    </message>
    <message>
        <source>Look for the file</source>
        <translation>查找文件</translation>
    </message>
    <message>
        <source>It may stay empty</source>
        <translation>可以留空</translation>
    </message>
    <message>
        <source>Analyse the run again with these</source>
        <translation>用这些值重新分析</translation>
    </message>
    <message>
        <source>Change nothing</source>
        <translation>不做更改</translation>
    </message>
</context>
<context>
    <name>nsx::Palette</name>
    <message>
        <source>Finding</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>标签页</translation>
    </message>
    <message>
        <source>Tab, empty for this trace</source>
        <translation>标签页，此跟踪没有相应数据</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
</context>
<context>
    <name>nsx::PlaceCommands</name>
    <message>
        <source>Go to &amp;anything…</source>
        <translation>前往任意位置(&amp;A)…</translation>
    </message>
    <message>
        <source>Find any action, tab, kernel or range (Ctrl+K)</source>
        <translation>查找任何操作、标签页、内核或区间（Ctrl+K）</translation>
    </message>
    <message>
        <source>Next finding and its evidence</source>
        <translation>下一条发现及其证据</translation>
    </message>
    <message>
        <source>Previous finding</source>
        <translation>上一条发现</translation>
    </message>
    <message>
        <source>&amp;Tabs</source>
        <translation>标签页(&amp;T)</translation>
    </message>
    <message>
        <source>To the timeline, or from it to the tab</source>
        <translation>转到时间线，或从时间线转到标签页</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>时间花在哪里</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>为什么</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Next tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>Previous tab</source>
        <translation>上一个标签页</translation>
    </message>
</context>
<context>
    <name>nsx::ProgressStrip</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Run %1 of %2: %3</source>
        <translation>第 %1 次运行（共 %2 次）：%3</translation>
    </message>
    <message>
        <source>How far this stage is</source>
        <translation>当前阶段的进度</translation>
    </message>
    <message>
        <source>Stop, and keep what is open</source>
        <translation>停止，并保留已打开的内容</translation>
    </message>
</context>
<context>
    <name>nsx::QuestionTabs</name>
    <message>
        <source>Questions</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Choose a question</source>
        <translation>选择一个问题</translation>
    </message>
    <message>
        <source>Tabs</source>
        <translation>标签页</translation>
    </message>
    <message>
        <source>The tabs that answer this question</source>
        <translation>回答此问题的标签页</translation>
    </message>
</context>
<context>
    <name>nsx::ReportTab</name>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>File &gt; Export report writes it, with its tables</source>
        <translation>“文件 &gt; 导出报告”会写出报告及其表格</translation>
    </message>
</context>
<context>
    <name>nsx::RooflineChart</name>
    <message>
        <source>FLOPs a byte</source>
        <translation>每字节 FLOP 数</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>%1 TFLOP/s at %2 FLOPs a byte</source>
        <translation>%1 TFLOP/s，每字节 %2 FLOP</translation>
    </message>
    <message>
        <source>%1 of the peak</source>
        <translation>峰值的 %1</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
</context>
<context>
    <name>nsx::RunTabs</name>
    <message>
        <source>Launch latency</source>
        <translation>启动延迟</translation>
    </message>
    <message>
        <source>Host code</source>
        <translation>主机代码</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>时间花在哪里</translation>
    </message>
    <message>
        <source>The time by kernel, step, layer and range (Ctrl+1)</source>
        <translation>按内核、步、层和区间统计的时间（Ctrl+1）</translation>
    </message>
    <message>
        <source>The kernels that take longest, and the critical path</source>
        <translation>耗时最长的内核，以及关键路径</translation>
    </message>
    <message>
        <source>Every step, and the classes of steps</source>
        <translation>每一步，以及步的类别</translation>
    </message>
    <message>
        <source>The mean layer, and each role against the GPU&apos;s limits</source>
        <translation>平均的一层，以及每个角色与 GPU 极限的对照</translation>
    </message>
    <message>
        <source>The time in the program&apos;s own labels</source>
        <translation>程序自身标注的区间所用的时间</translation>
    </message>
    <message>
        <source>The time in PyTorch&apos;s operators</source>
        <translation>PyTorch 算子所用的时间</translation>
    </message>
    <message>
        <source>What the host did while the GPU had nothing to do</source>
        <translation>GPU 空闲时主机在做什么</translation>
    </message>
    <message>
        <source>The host&apos;s functions, as a flame graph or a tree</source>
        <translation>以火焰图或树显示主机上的函数</translation>
    </message>
    <message>
        <source>Launches, waits and other calls of the host</source>
        <translation>主机的启动、等待和其他调用</translation>
    </message>
    <message>
        <source>The collectives, and which rank is late for them</source>
        <translation>集合通信，以及哪个 rank 迟到</translation>
    </message>
    <message>
        <source>Copies and allocations</source>
        <translation>拷贝和内存分配</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Tick fixes, and see the step that they would give</source>
        <translation>勾选修复项，查看修复后的一步</translation>
    </message>
    <message>
        <source>The machine, the settings and the files</source>
        <translation>机器、设置和文件</translation>
    </message>
</context>
<context>
    <name>nsx::Samples</name>
    <message>
        <source>A launch-bound decoder</source>
        <translation>受内核启动限制的解码器</translation>
    </message>
    <message>
        <source>captured on an H200</source>
        <translation>在 H200 上采集</translation>
    </message>
    <message>
        <source>Eager against CUDA graphs</source>
        <translation>即时执行对比 CUDA 图</translation>
    </message>
    <message>
        <source>two runs captured on an H200</source>
        <translation>在 H200 上采集的两次运行</translation>
    </message>
    <message>
        <source>One GPU against two</source>
        <translation>单 GPU 对比双 GPU</translation>
    </message>
    <message>
        <source>modelled: no GPU ran these</source>
        <translation>模拟生成：并非在 GPU 上运行</translation>
    </message>
    <message>
        <source>Training that waits for its data</source>
        <translation>等待数据的训练</translation>
    </message>
    <message>
        <source>PyTorch&apos;s profiler, on an H100</source>
        <translation>PyTorch 分析器，在 H100 上采集</translation>
    </message>
</context>
<context>
    <name>nsx::ScalingChart</name>
    <message>
        <source>1 rank</source>
        <translation>1 个 rank</translation>
    </message>
    <message>
        <source>%1 ranks</source>
        <translation>%1 个 rank</translation>
    </message>
    <message>
        <source>%1 tokens/s a GPU</source>
        <translation>每 GPU %1 token/秒</translation>
    </message>
    <message>
        <source>%1 efficient</source>
        <translation>效率 %1</translation>
    </message>
    <message>
        <source>Tensor parallelism. Light bars are projected</source>
        <translation>张量并行。浅色柱为推算值</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Scaling</source>
        <translation>扩展性</translation>
    </message>
</context>
<context>
    <name>nsx::ScenarioControls</name>
    <message>
        <source>Fixes</source>
        <translation>修复项</translation>
    </message>
    <message>
        <source>What to scale</source>
        <translation>缩放对象</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>互连</translation>
    </message>
    <message>
        <source>Ranks: as captured</source>
        <translation>Rank 数：与采集时相同</translation>
    </message>
    <message>
        <source>Ranks: no layers found</source>
        <translation>Rank 数：未找到层</translation>
    </message>
    <message>
        <source>Ranks: %1</source>
        <translation>Rank 数：%1</translation>
    </message>
    <message>
        <source>Link: this GPU&apos;s own</source>
        <translation>互连：此 GPU 自带</translation>
    </message>
    <message>
        <source>Link: %1, %2 GB/s</source>
        <translation>互连：%1，%2 GB/s</translation>
    </message>
    <message>
        <source>Link: %1 GB/s</source>
        <translation>互连：%1 GB/s</translation>
    </message>
    <message>
        <source>Tick the fixes to predict together</source>
        <translation>勾选要一起预测的修复项</translation>
    </message>
    <message>
        <source>The part of the step that the slider changes</source>
        <translation>滑块所调整的那部分</translation>
    </message>
    <message>
        <source>Multiply its time: 0.5 makes it twice as fast</source>
        <translation>耗时的倍数：0.5 表示速度加倍</translation>
    </message>
    <message>
        <source>Split the layers over this many GPUs</source>
        <translation>将各层拆分到这么多个 GPU 上</translation>
    </message>
    <message>
        <source>The link between those GPUs</source>
        <translation>这些 GPU 之间的互连</translation>
    </message>
</context>
<context>
    <name>nsx::SearchBox</name>
    <message>
        <source>Find kernels and ranges</source>
        <translation>查找内核和区间</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>Not a regular expression</source>
        <translation>不是正则表达式</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>第 %1 个，共 %2 个</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 个</translation>
    </message>
    <message>
        <source>Light the events with this text in their name (Ctrl+F)</source>
        <translation>点亮名称中含有此文本的事件（Ctrl+F）</translation>
    </message>
</context>
<context>
    <name>nsx::SelectionPanel</name>
    <message>
        <source>Copy the ncu command</source>
        <translation>复制 ncu 命令</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>A command that profiles this kernel</source>
        <translation>用于剖析此内核的命令</translation>
    </message>
    <message>
        <source>Analyse this span</source>
        <translation>分析此时间段</translation>
    </message>
    <message>
        <source>Time budget</source>
        <translation>时间构成</translation>
    </message>
    <message>
        <source>Click an event in the timeline, or drag over a span of time.</source>
        <translation>点击时间线中的事件，或拖动选择一个时间段。</translation>
    </message>
    <message>
        <source>It has Nsight Compute profile this very launch</source>
        <translation>让 Nsight Compute 分析这一次启动</translation>
    </message>
    <message>
        <source>What is known of the selected event</source>
        <translation>所选事件的已知信息</translation>
    </message>
    <message>
        <source>Run it where the trace was captured</source>
        <translation>请在采集此跟踪的环境中运行</translation>
    </message>
    <message>
        <source>Work out every panel and the export for this span alone (Ctrl+Enter)</source>
        <translation>只针对此时间段重新计算所有面板和导出（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Follow the arrow (L)</source>
        <translation>沿箭头跳转（L）</translation>
    </message>
</context>
<context>
    <name>nsx::SelectionTab</name>
    <message>
        <source>Go to what it launched</source>
        <translation>转到它启动的操作</translation>
    </message>
    <message>
        <source>Go to its launch</source>
        <translation>转到其启动调用</translation>
    </message>
    <message>
        <source>Back to the kernel</source>
        <translation>返回该内核</translation>
    </message>
</context>
<context>
    <name>nsx::SessionTabs</name>
    <message>
        <source>Why</source>
        <translation>为什么</translation>
    </message>
    <message>
        <source>The evidence behind the findings (Ctrl+2)</source>
        <translation>各条发现背后的证据（Ctrl+2）</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>What a fix or more GPUs would give (Ctrl+3)</source>
        <translation>修复或增加 GPU 能带来什么（Ctrl+3）</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>How it was run, and the report (Ctrl+4)</source>
        <translation>运行方式和报告（Ctrl+4）</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>What the export will say</source>
        <translation>导出报告的内容</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>所选内容</translation>
    </message>
    <message>
        <source>The selected event or span</source>
        <translation>所选的事件或时间段</translation>
    </message>
</context>
<context>
    <name>nsx::SidePanel</name>
    <message>
        <source>F8: next</source>
        <translation>F8：下一条</translation>
    </message>
</context>
<context>
    <name>nsx::SketchView</name>
    <message>
        <source>Read so far</source>
        <translation>已读取的部分</translation>
    </message>
    <message>
        <source>The height of a bar is the share of the time that was busy</source>
        <translation>柱高表示忙碌时间所占的比例</translation>
    </message>
    <message>
        <source>CUDA device %1</source>
        <translation>CUDA 设备 %1</translation>
    </message>
    <message>
        <source>Host thread %1</source>
        <translation>主机线程 %1</translation>
    </message>
    <message>
        <source>How busy each one was, as far as the trace has been read</source>
        <translation>已读取部分中各自的忙碌程度</translation>
    </message>
</context>
<context>
    <name>nsx::StepPairView</name>
    <message>
        <source>One step, as it ran and as predicted</source>
        <translation>一步的实际运行与预测</translation>
    </message>
    <message>
        <source>One step as it ran: %1</source>
        <translation>实际运行的一步：%1</translation>
    </message>
    <message>
        <source>The same step, predicted: %1</source>
        <translation>同一步的预测：%1</translation>
    </message>
</context>
<context>
    <name>nsx::StepStrip</name>
    <message>
        <source>Steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>GPU activity</source>
        <translation>GPU 活动</translation>
    </message>
    <message>
        <source>click one to go there</source>
        <translation>点击即可跳转</translation>
    </message>
    <message>
        <source>Step %1: %2, %3</source>
        <translation>第 %1 步：%2，%3</translation>
    </message>
    <message>
        <source>Click a step to go there, or drag over several</source>
        <translation>单击一步即可前往，或拖过多步</translation>
    </message>
</context>
<context>
    <name>nsx::SubjectSwitch</name>
    <message>
        <source>What the panels describe</source>
        <translation>面板描述的对象</translation>
    </message>
    <message>
        <source>A against B</source>
        <translation>A 对比 B</translation>
    </message>
    <message>
        <source>Have the panels describe the comparison, or one of its runs</source>
        <translation>让面板描述比较结果，或其中一次运行</translation>
    </message>
</context>
<context>
    <name>nsx::SweepChartsPanel</name>
    <message>
        <source>Latency against cost</source>
        <translation>延迟与成本</translation>
    </message>
    <message>
        <source>Scaling</source>
        <translation>扩展性</translation>
    </message>
    <message>
        <source>Each run&apos;s step</source>
        <translation>各次运行的步</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>时间花在哪里</translation>
    </message>
</context>
<context>
    <name>nsx::SweepNotesPanel</name>
    <message>
        <source>What to do</source>
        <translation>该做什么</translation>
    </message>
    <message>
        <source>Is it a fair comparison?</source>
        <translation>这样比较公平吗？</translation>
    </message>
</context>
<context>
    <name>nsx::SweepPage</name>
    <message>
        <source>The sweep&apos;s runs</source>
        <translation>参数扫描的各次运行</translation>
    </message>
    <message>
        <source>Open the run</source>
        <translation>打开此运行</translation>
    </message>
    <message>
        <source>Compare the two</source>
        <translation>比较这两次</translation>
    </message>
    <message>
        <source>Make it the reference</source>
        <translation>设为参照</translation>
    </message>
    <message>
        <source>A double click opens a run. Ctrl+click chooses a second.</source>
        <translation>双击可打开一次运行。按住 Ctrl 单击可再选一次。</translation>
    </message>
    <message>
        <source>Show the chosen run&apos;s timeline and findings</source>
        <translation>显示所选运行的时间线和发现</translation>
    </message>
    <message>
        <source>Set the two chosen runs side by side</source>
        <translation>并排比较所选的两次运行</translation>
    </message>
    <message>
        <source>Measure the other runs against the chosen one</source>
        <translation>以所选运行为参照衡量其他运行</translation>
    </message>
</context>
<context>
    <name>nsx::TablePanel</name>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank 编号</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Choose what the table lists</source>
        <translation>选择表格列出的内容</translation>
    </message>
    <message>
        <source>Count one rank only</source>
        <translation>只统计一个 rank</translation>
    </message>
    <message>
        <source>Keep only the rows that hold this text</source>
        <translation>只保留含有此文本的行</translation>
    </message>
</context>
<context>
    <name>nsx::TableView</name>
    <message>
        <source>Copy as tab-separated text</source>
        <translation>复制为制表符分隔的文本</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>A click on a heading sorts. A row lights its events, and Enter or a double click goes to them.</source>
        <translation>单击表头可排序。选中一行会点亮其事件，按 Enter 或双击可前往。</translation>
    </message>
    <message>
        <source>No row has that text.</source>
        <translation>没有含此文本的行。</translation>
    </message>
</context>
<context>
    <name>nsx::TimelineCommands</name>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>右移</translation>
    </message>
    <message>
        <source>Fit the selection</source>
        <translation>缩放至所选内容</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Back to the previous zoom</source>
        <translation>返回上一次缩放</translation>
    </message>
    <message>
        <source>Pin or unpin the lane</source>
        <translation>固定或取消固定轨道</translation>
    </message>
    <message>
        <source>Hide the lane</source>
        <translation>隐藏轨道</translation>
    </message>
    <message>
        <source>Show all or fewer of the lane&apos;s rows</source>
        <translation>展开或收起轨道的各行</translation>
    </message>
    <message>
        <source>Fold or unfold the rank</source>
        <translation>折叠或展开该 rank</translation>
    </message>
    <message>
        <source>Show or hide its host threads</source>
        <translation>显示或隐藏其主机线程</translation>
    </message>
    <message>
        <source>Show or hide its quiet threads and counters</source>
        <translation>显示或隐藏其不活跃的线程和计数器</translation>
    </message>
    <message>
        <source>Fold or unfold all ranks</source>
        <translation>折叠或展开所有 rank</translation>
    </message>
    <message>
        <source>Show the hidden lanes</source>
        <translation>显示隐藏的轨道</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Previous event</source>
        <translation>上一个事件</translation>
    </message>
    <message>
        <source>Next event</source>
        <translation>下一个事件</translation>
    </message>
    <message>
        <source>The event above</source>
        <translation>上方的事件</translation>
    </message>
    <message>
        <source>The event below</source>
        <translation>下方的事件</translation>
    </message>
    <message>
        <source>To its launch, or to what it launched</source>
        <translation>转到其启动调用或它启动的操作</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>清除所选内容</translation>
    </message>
    <message>
        <source>Mark this time, or edit its mark…</source>
        <translation>标记此时刻，或编辑其标记…</translation>
    </message>
    <message>
        <source>Next mark</source>
        <translation>下一个标记</translation>
    </message>
    <message>
        <source>Remove all marks</source>
        <translation>删除所有标记</translation>
    </message>
    <message>
        <source>Mark %1</source>
        <translation>标记 %1</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>A note. Leave it empty to remove the mark.</source>
        <translation>备注。留空则删除该标记。</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Light what each step waits for, and dim the rest</source>
        <translation>高亮每一步所等待的内容，其余调暗</translation>
    </message>
    <message>
        <source>Make the lane taller</source>
        <translation>增高轨道</translation>
    </message>
    <message>
        <source>Make the lane shorter</source>
        <translation>降低轨道</translation>
    </message>
    <message>
        <source>Fit all lanes to the room</source>
        <translation>让所有轨道适应可用空间</translation>
    </message>
</context>
<context>
    <name>nsx::TimelineView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1 events, busy %2</source>
        <translation>%1 个事件，忙碌 %2</translation>
    </message>
    <message>
        <source>Longest: %1</source>
        <translation>最长：%1</translation>
    </message>
    <message>
        <source>Ctrl+wheel zooms, Shift+drag pans, and a drag selects a span. Press ? for all keys.</source>
        <translation>Ctrl+滚轮缩放，Shift+拖动平移，拖动可选择时间段。按 ? 查看所有按键。</translation>
    </message>
    <message>
        <source>Drag to resize the lane. A double click undoes that.</source>
        <translation>拖动可调整轨道高度，双击可还原。</translation>
    </message>
</context>
<context>
    <name>nsx::WaterfallChart</name>
    <message>
        <source>From A to B</source>
        <translation>从 A 到 B</translation>
    </message>
</context>
<context>
    <name>nsx::WelcomePage</name>
    <message>
        <source>Open a run…</source>
        <translation>打开运行…</translation>
    </message>
    <message>
        <source>Why is my step slow?</source>
        <translation>我的每一步为什么这么慢？</translation>
    </message>
    <message>
        <source>Recent runs</source>
        <translation>最近的运行</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Drop an Nsight Systems export, a PyTorch trace or a capture folder here.</source>
        <translation>将 Nsight Systems 导出文件、PyTorch 跟踪文件或采集文件夹拖到此处。</translation>
    </message>
    <message>
        <source>Make a capture with %1</source>
        <translation>用 %1 采集</translation>
    </message>
    <message>
        <source>Choose a trace, or all the files of one job</source>
        <translation>选择一个跟踪文件，或同一作业的所有文件</translation>
    </message>
</context>
<context>
    <name>nsx::WhatIfTab</name>
    <message>
        <source>Scenarios</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Their assumptions</source>
        <translation>方案的假设</translation>
    </message>
    <message>
        <source>The plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>More GPUs, with no other edit</source>
        <translation>仅增加 GPU，不做其他改动</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Or type edits, such as graphs,tp=2</source>
        <translation>或输入改动，例如 graphs,tp=2</translation>
    </message>
    <message>
        <source>Keep this scenario, and start another</source>
        <translation>保留此方案，并开始新的方案</translation>
    </message>
    <message>
        <source>The mean step takes %1, limited by %2.</source>
        <translation>平均步时为 %1，受限于%2。</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Forget this scenario</source>
        <translation>放弃此方案</translation>
    </message>
    <message>
        <source>The scenario as text. Enter predicts it</source>
        <translation>方案的文本形式。按 Enter 进行预测</translation>
    </message>
</context>
<context>
    <name>nsx::WindowChip</name>
    <message>
        <source>Analysis window</source>
        <translation>分析窗口</translation>
    </message>
    <message>
        <source>Nothing open</source>
        <translation>未打开任何内容</translation>
    </message>
    <message>
        <source>Analysing a span of %1</source>
        <translation>分析范围：长 %1 的时间段</translation>
    </message>
    <message>
        <source>Analysing the whole capture, %1</source>
        <translation>分析范围：整个采集，%1</translation>
    </message>
    <message>
        <source>Analysing a sweep</source>
        <translation>正在分析参数扫描</translation>
    </message>
    <message>
        <source>Choose the time that every figure covers</source>
        <translation>选择所有数值涵盖的时间</translation>
    </message>
    <message>
        <source>Analysing %1 steps</source>
        <translation>正在分析 %1 步</translation>
    </message>
</context>
<context>
    <name>nsx::Workspace</name>
    <message>
        <source>Explanation</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
</context>
</TS>
