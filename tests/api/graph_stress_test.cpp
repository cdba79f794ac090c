// Random graphs of commands, built by several threads over several queues, with user events that fail and objects that
// are released early. Each command takes a ticket as it runs, and the tickets are then held against the graph.
#include <algorithm>
#include <atomic>
#include <deque>
#include <latch>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

constexpr int kThreads = 4;
constexpr int kNodesPerThread = 250;

struct Node {
  enum class Kind : std::uint8_t { kNative, kKernel, kMarker, kBarrier, kUser };

  Kind kind = Kind::kUser;
  cl_event event = nullptr;
  std::vector<const Node*> named;    ///< In its wait list.
  std::vector<const Node*> implied;  ///< By the order of its queue.
  int ticket = 0;                    ///< Zero unless it ran.
  cl_int status = CL_QUEUED;         ///< As its callback got it.
  std::latch* ended = nullptr;
};

/// What the queue's order implies, kept by the one thread that enqueues to it.
struct QueueModel {
  void add(Node& node) {
    const bool is_sync = node.kind == Node::Kind::kMarker || node.kind == Node::Kind::kBarrier;
    if (barrier) node.implied.push_back(barrier);
    if (is_sync && node.named.empty()) node.implied.insert(node.implied.end(), open.begin(), open.end());
    if (in_order || node.kind == Node::Kind::kBarrier) barrier = &node;
    if (!in_order) open.push_back(&node);
  }

  cl_command_queue queue;
  bool in_order;
  const Node* barrier = nullptr;
  std::vector<const Node*> open;
};

class GraphStressTest : public ApiTest, public testing::WithParamInterface<unsigned> {
 protected:
  void build_part(unsigned seed) {
    std::mt19937 random(seed);
    cl_kernel kernel = clCreateKernel(program_, "k", nullptr);
    std::vector<QueueModel> queues;
    for (const bool in_order : {true, false, false}) {
      queues.push_back({clCreateCommandQueue(context, devices[random() % devices.size()],
                                             in_order ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr),
                        in_order});
    }
    std::deque<Node*> gates;
    const auto open_gate = [&] {
      gates.front()->ticket = ++clock_;
      EXPECT_CL(clSetUserEventStatus(gates.front()->event, random() % 16 == 0 ? -1 : CL_COMPLETE));
      gates.pop_front();
    };
    for (int i = 0; i < kNodesPerThread; ++i) {
      Node& node = new_node(random);
      if (node.kind == Node::Kind::kUser) {
        node.event = clCreateUserEvent(context, nullptr);
        gates.push_back(&node);
      } else {
        QueueModel& model = queues[random() % queues.size()];
        model.add(node);
        EXPECT_CL(enqueue(model.queue, kernel, node));
      }
      publish(node);
      if (!gates.empty() && random() % 4 == 0) open_gate();
    }
    EXPECT_CL(clReleaseKernel(kernel));
    for (const QueueModel& model : queues) EXPECT_CL(clReleaseCommandQueue(model.queue));
    while (!gates.empty()) open_gate();
  }

  /// The latest ticket among a node and all that it came after.
  static int latest_ticket(const Node& node, std::map<const Node*, int>& known) {
    int latest = 0;
    for (const auto* list : {&node.named, &node.implied}) {
      for (const Node* earlier : *list) latest = std::max(latest, known.at(earlier));
    }
    if (node.ticket != 0) EXPECT_GT(node.ticket, latest);
    return known[&node] = std::max(latest, node.ticket);
  }

  std::vector<const Node*> published_;  ///< Each after all that it depends on.
  std::latch ended_{std::ptrdiff_t{kThreads} * kNodesPerThread};

 private:
  Node& new_node(std::mt19937& random) {
    const std::scoped_lock lock(mutex_);
    Node& node = nodes_.emplace_back(Node{.kind = static_cast<Node::Kind>(random() % 5), .ended = &ended_});
    for (unsigned count = random() % 3; count != 0 && node.kind != Node::Kind::kUser && !published_.empty(); --count) {
      node.named.push_back(published_.end()[-1 - random() % std::min<std::size_t>(published_.size(), 6)]);
    }
    return node;
  }

  void publish(Node& node) {
    const auto end = [](cl_event /*event*/, cl_int status, void* self) {
      static_cast<Node*>(self)->status = status;
      static_cast<Node*>(self)->ended->count_down();
    };
    EXPECT_CL(clSetEventCallback(node.event, CL_COMPLETE, end, &node));
    const std::scoped_lock lock(mutex_);
    published_.push_back(&node);
  }

  cl_int enqueue(cl_command_queue to, cl_kernel kernel, Node& node) {
    std::vector<cl_event> events(node.named.size());
    std::ranges::transform(node.named, events.begin(), &Node::event);
    const cl_event* waits = events.empty() ? nullptr : events.data();
    if (node.kind == Node::Kind::kMarker) return clEnqueueMarkerWithWaitList(to, events.size(), waits, &node.event);
    if (node.kind == Node::Kind::kBarrier) return clEnqueueBarrierWithWaitList(to, events.size(), waits, &node.event);

    std::pair addresses(&node.ticket, &clock_);
    if (node.kind == Node::Kind::kNative) {
      const auto take = [](void* copy) {
        const auto [ticket, clock] = *static_cast<decltype(addresses)*>(copy);
        *ticket = ++*clock;
      };
      return clEnqueueNativeKernel(to, take, &addresses, sizeof addresses, 0, nullptr, nullptr, events.size(), waits,
                                   &node.event);
    }
    cl_mem held = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof addresses, &addresses, nullptr);
    set_arguments(kernel, held);
    const cl_int code = clEnqueueTask(to, kernel, events.size(), waits, &node.event);
    EXPECT_CL(clReleaseMemObject(held));
    return code;
  }

  cl_program program_ =
      build("kernel void k(global ulong* p) { *(global int*)p[0] = atomic_inc((global int*)p[1]) + 1; }");
  std::atomic<int> clock_{0};
  std::mutex mutex_;
  std::deque<Node> nodes_;
};

TEST_P(GraphStressTest, EachCommandRunsAfterItsDependenciesOrFailsWithThem) {
  {
    std::vector<std::jthread> threads(kThreads);
    for (int i = 0; i < kThreads; ++i) threads[i] = std::jthread([=, this] { build_part(GetParam() * kThreads + i); });
  }
  ended_.wait();

  std::map<const Node*, int> known;
  const auto failed = [](const Node* node) { return node->status < 0; };
  for (const Node* node : published_) {
    keep(node->event);
    latest_ticket(*node, known);
    if (node->kind == Node::Kind::kUser) continue;
    // A failure that its queue's order implies reaches a command only if that was enqueued before it happened.
    if (std::ranges::any_of(node->named, failed)) {
      EXPECT_EQ(node->status, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    } else if (std::ranges::none_of(node->implied, failed)) {
      EXPECT_EQ(node->status, CL_COMPLETE);
    }
    const bool does_work = node->kind == Node::Kind::kNative || node->kind == Node::Kind::kKernel;
    EXPECT_EQ(node->ticket != 0, does_work && node->status == CL_COMPLETE);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, GraphStressTest, testing::Range(0U, 40U));

}  // namespace
}  // namespace weft::test
